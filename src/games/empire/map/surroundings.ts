import { min } from "../whole.js";
import type { Board } from "./board.js";

/** A set of tiles as bits has tile `t` at bit `t & 31` of word `t >> 5`. */
export const TILE_WORDS = 8;

/** What lies near each tile of a board. */
export class Surroundings {
  /** All tiles by rising distance from each, at `tile * tileCount + place`. Place 0 is the tile itself. */
  readonly tiles: Uint8Array;
  /** The same tiles as bits, by radius. `discAt` says where. */
  readonly discs: Int32Array;
  private readonly counts: Uint8Array;
  private readonly widest: number;

  constructor(board: Board) {
    const { tileCount, side } = board;
    const all = [...board.columns.keys()];
    this.widest = side - 1;
    this.tiles = Uint8Array.from(
      all.flatMap((from) => all.toSorted((a, b) => board.distance(from, a) - board.distance(from, b))),
    );
    this.counts = new Uint8Array(side << 8);
    this.discs = new Int32Array(this.counts.length * TILE_WORDS);
    for (let from = 0; from < tileCount; from++) {
      for (let to = 0; to < tileCount; to++) {
        for (let radius = board.distance(from, to); radius < side; radius++) {
          this.counts[(radius << 8) | from]++;
          this.discs[((radius << 8) | from) * TILE_WORDS + (to >> 5)] |= 1 << to;
        }
      }
    }
  }

  /** How many of a tile's list lie within a distance. */
  within(tile: number, radius: number): number {
    return this.counts[(min(radius, this.widest) << 8) | tile];
  }

  /** The first of the words in `discs` that hold the tiles within a distance of a tile. */
  discAt(tile: number, radius: number): number {
    return ((min(radius, this.widest) << 8) | tile) * TILE_WORDS;
  }
}

const byBoard = new Map<Board, Surroundings>();

export function surroundingsOf(board: Board): Surroundings {
  const surroundings = byBoard.get(board) ?? new Surroundings(board);
  byBoard.set(board, surroundings);
  return surroundings;
}
