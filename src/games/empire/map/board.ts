import { axialRow, DIRECTIONS, fromAxial, type Hex, hexDistance, hexNeighbours } from "./hex.js";

export const SIZES = ["small", "medium", "large"] as const;
export type Size = (typeof SIZES)[number];

export const NO_TILE = -1;

/** Axial coordinates from the centre of the board. */
type Axial = readonly [q: number, r: number];

interface Plan {
  readonly radius: number;
  readonly start: Axial;
  /** For each seat, what carries seat 0's surroundings onto its own. */
  readonly symmetries: readonly ((q: number, r: number) => Axial)[];
}

const PLANS: Readonly<Record<Size, Plan>> = {
  small: { radius: 6, start: [-4, 2], symmetries: [(q, r) => [q, r], (q, r) => [-q, -r]] },
  medium: { radius: 7, start: [-5, 2], symmetries: [(q, r) => [q, r], (q, r) => [-q - r, q], (q, r) => [r, -q - r]] },
  large: {
    radius: 8,
    start: [-4, -2],
    symmetries: [(q, r) => [q, r], (q, r) => [-q, q + r], (q, r) => [-q, -r], (q, r) => [q, -q - r]],
  },
};

/** The geometry of one map size. A tile is an index from 0, by column and then row, which is seat 0's tile order. */
export class Board {
  readonly size: Size;
  readonly radius: number;
  /** The columns, and the rows, of the grid around the board. */
  readonly side: number;
  readonly seats: number;
  readonly tileCount: number;
  readonly columns: Uint8Array;
  readonly rows: Uint8Array;
  /** At `tile * DIRECTIONS + direction`; NO_TILE past the edge. */
  readonly neighbours: Int16Array;
  /** At `from * tileCount + to`. */
  readonly distances: Uint8Array;
  /** Each seat's tiles, in the order that breaks its ties. `orders[seat][tile]` is also the seat's image of a tile. */
  readonly orders: readonly Uint8Array[];
  /** `ranks[seat][tile]` is the tile's place in that order. */
  readonly ranks: readonly Uint8Array[];
  /** Each seat's start on a generated map. */
  readonly starts: readonly number[];
  /** At `seat << DIRECTIONS | directions`: the one of a set of directions that leads to the seat's first tile. */
  readonly firstDirections: Uint8Array;
  private readonly grid: Int16Array;

  constructor(size: Size) {
    const { radius, start, symmetries } = PLANS[size];
    const centre: Hex = [radius, radius];
    const side = 2 * radius + 1;
    const cells = Array.from({ length: side * side }, (_, cell): Hex => [Math.floor(cell / side), cell % side]);
    const hexes = cells.filter((hex) => hexDistance(hex, centre) <= radius);
    this.size = size;
    this.radius = radius;
    this.side = side;
    this.seats = symmetries.length;
    this.tileCount = hexes.length;
    this.columns = Uint8Array.from(hexes, ([column]) => column);
    this.rows = Uint8Array.from(hexes, ([, row]) => row);
    this.grid = Int16Array.from(cells, (hex) => hexes.indexOf(hex));
    this.neighbours = Int16Array.from(hexes.flatMap(hexNeighbours), (hex) => this.tileAt(...hex));
    this.distances = Uint8Array.from(hexes.flatMap((from) => hexes.map((to) => hexDistance(from, to))));

    const tileOf = ([q, r]: Axial): number => this.tileAt(...fromAxial(q + radius, r + axialRow(centre)));
    this.orders = symmetries.map((carry) =>
      Uint8Array.from(hexes, (hex) => tileOf(carry(hex[0] - radius, axialRow(hex) - axialRow(centre)))),
    );
    this.ranks = this.orders.map((order) => order.map((_, tile) => order.indexOf(tile)));
    this.starts = symmetries.map((carry) => tileOf(carry(...start)));
    // Tile orders rank the neighbours of every tile alike, so those of the centre stand for all.
    const around = hexNeighbours(centre).map((hex) => this.tileAt(...hex));
    this.firstDirections = Uint8Array.from({ length: this.seats << DIRECTIONS }, (_, at) => {
      const ranks = around.map((tile, way) => ((at >> way) & 1 ? this.ranks[at >> DIRECTIONS][tile] : Infinity));
      return ranks.indexOf(Math.min(...ranks));
    });
  }

  /** The tile at whole coordinates, or NO_TILE. */
  tileAt(column: number, row: number): number {
    const { side } = this;
    return column >= 0 && column < side && row >= 0 && row < side ? this.grid[column * side + row] : NO_TILE;
  }

  /** Of a tile's neighbours in some directions, given as bits, the first in a seat's tile order. */
  firstNeighbour(seat: number, tile: number, directions: number): number {
    return this.neighbours[tile * DIRECTIONS + this.firstDirections[(seat << DIRECTIONS) | directions]];
  }

  hexOf(tile: number): Hex {
    return [this.columns[tile], this.rows[tile]];
  }

  distance(from: number, to: number): number {
    return this.distances[from * this.tileCount + to];
  }
}

const boards: Partial<Record<Size, Board>> = {};

/** Boards never change, so all games of a size share one. */
export function boardFor(size: Size): Board {
  boards[size] ??= new Board(size);
  return boards[size];
}
