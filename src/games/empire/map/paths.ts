import { max, min } from "../whole.js";
import { type Board, NO_TILE } from "./board.js";
import { DIRECTIONS } from "./hex.js";
import { type EmpireMap, MOST_TILES, Terrain } from "./terrain.js";

const UNREACHED = 0x7fff;
/** By direction: the bit of the opposite one. */
const BACK = Uint8Array.of(8, 16, 32, 1, 2, 4);
/** A step raises an estimate by at most twice the turns of a tile, so this many buckets can be used in a ring. */
const BUCKETS = 32;

// A search runs to its end at once, so all games share its working memory. The open tiles lie in buckets by estimate.
const buckets = new Uint8Array(BUCKETS * MOST_TILES);
const bucketSizes = new Uint8Array(BUCKETS);
const costToGoal = new Int16Array(MOST_TILES);
const waysOn = new Uint8Array(MOST_TILES);
const isClosed = new Uint8Array(MOST_TILES);
const closed = new Uint8Array(MOST_TILES);

/** Cheapest ways over one map, by A*. Units and owners do not count, so what a search finds holds for the whole game. */
export class Paths {
  private readonly board: Board;
  private readonly terrain: Uint8Array;
  private readonly plainsTurns: number;
  private readonly hillsTurns: number;
  /** At `goal * tileCount + from`: a bit for each direction that starts a cheapest way, or 0 if not yet known. */
  private readonly known: Uint8Array;

  /** Takes the turns needed to enter plains and hills, both from 1 to 15. */
  constructor({ board, terrain }: Pick<EmpireMap, "board" | "terrain">, plainsTurns: number, hillsTurns: number) {
    this.board = board;
    this.terrain = terrain;
    this.plainsTurns = plainsTurns;
    this.hillsTurns = hillsTurns;
    this.known = new Uint8Array(board.tileCount ** 2);
  }

  /** Forgets all ways. Call it when the map's terrain has changed. */
  reset(): void {
    this.known.fill(0);
  }

  /** The next tile of a cheapest way, the first in the seat's tile order. NO_TILE at the goal or if there is no way. */
  next(seat: number, from: number, goal: number): number {
    const { board } = this;
    const ways = this.known[goal * board.tileCount + from] || this.search(from, goal);
    return ways === 0 ? NO_TILE : board.firstNeighbour(seat, from, ways);
  }

  /**
   * Searches from the goal back to `from`, and on through every tile with the same estimate. So each closed tile has
   * heard from all its cheapest ways, and one search serves every seat and the rest of the walk.
   */
  private search(from: number, goal: number): number {
    const { terrain, known, plainsTurns, hillsTurns } = this;
    const { tileCount, neighbours, distances } = this.board;
    if (from === goal || terrain[goal] === Terrain.Mountains) return 0;
    const leastTurns = min(plainsTurns, hillsTurns);
    const fromRow = from * tileCount;
    const goalRow = goal * tileCount;
    costToGoal.fill(UNREACHED);
    costToGoal[goal] = waysOn[goal] = 0;
    let estimate = leastTurns * distances[fromRow + goal];
    let lastEstimate = estimate;
    let closedCount = 0;
    open(goal, estimate);
    for (; estimate <= lastEstimate; estimate++) {
      const bucket = estimate & (BUCKETS - 1);
      if (estimate > costToGoal[from]) bucketSizes[bucket] = 0;
      while (bucketSizes[bucket] > 0) {
        const tile = buckets[bucket * MOST_TILES + --bucketSizes[bucket]];
        if (isClosed[tile]) continue;
        isClosed[tile] = 1;
        closed[closedCount++] = tile;
        const cost = costToGoal[tile] + plainsTurns + terrain[tile] * (hillsTurns - plainsTurns);
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          const before = neighbours[tile * DIRECTIONS + direction];
          if (before === NO_TILE || cost > costToGoal[before] || terrain[before] === Terrain.Mountains) continue;
          if (cost < costToGoal[before]) {
            const total = cost + leastTurns * distances[fromRow + before];
            costToGoal[before] = cost;
            waysOn[before] = 0;
            open(before, total);
            lastEstimate = max(lastEstimate, total);
          }
          waysOn[before] |= BACK[direction];
        }
      }
    }
    for (let place = 0; place < closedCount; place++) {
      known[goalRow + closed[place]] = waysOn[closed[place]];
      isClosed[closed[place]] = 0;
    }
    return known[goalRow + from];
  }
}

function open(tile: number, estimate: number): void {
  const bucket = estimate & (BUCKETS - 1);
  buckets[bucket * MOST_TILES + bucketSizes[bucket]++] = tile;
}
