import { MOST_TILES } from "../map/terrain.js";
import { min } from "../whole.js";
import { GROUNDS, type Ground, type TileYields } from "./tile-yields.js";

/** More than any tile's food. With it, the largest entry that a config allows still fits in a word. */
const FOOD_SPAN = 512;

/**
 * The tiles that a settlement could work, the best first: by food + production + gold, then food, then the seat's tile
 * order. It takes a tile as its ground and its rank in that order.
 */
export class WorkableTiles {
  /** The settlement's own tile, which is not on the list. */
  centre: Ground = 0;
  size = 0;
  /** What the worked tiles give together. They are the first `workedCount` of the list. */
  food = 0;
  production = 0;
  gold = 0;
  private workedCount = 0;
  private readonly yields: TileYields;
  private readonly entries: Int32Array;
  private readonly at: number;

  /** It keeps its list in `entries` from `at` on. */
  constructor(yields: TileYields, entries: Int32Array, at: number) {
    this.yields = yields;
    this.entries = entries;
    this.at = at;
  }

  clear(): void {
    this.size = this.workedCount = this.food = this.production = this.gold = 0;
  }

  groundAt(place: number): Ground {
    return this.entries[this.at + place] & (GROUNDS - 1);
  }

  /** Has the best tiles worked, one for each head. Call it after any change, before reading the totals. */
  employ(heads: number): void {
    const wanted = min(heads, this.size);
    while (this.workedCount > wanted) this.count(this.groundAt(this.workedCount - 1), -1);
    while (this.workedCount < wanted) this.count(this.groundAt(this.workedCount), 1);
  }

  /** Returns the place that it takes. */
  add(ground: Ground, rank: number): number {
    const { entries, at } = this;
    const entry = this.entryOf(ground, rank);
    let end = at + this.size++;
    for (; end > at && entries[end - 1] < entry; end--) entries[end] = entries[end - 1];
    entries[end] = entry;
    if (end - at < this.workedCount) this.count(ground, 1);
    return end - at;
  }

  /** Returns the place that it had. */
  remove(ground: Ground, rank: number): number {
    const { entries, at } = this;
    const entry = this.entryOf(ground, rank);
    let end = at + --this.size;
    for (let moved = entries[end]; moved !== entry && end > at; ) {
      const next = entries[--end];
      entries[end] = moved;
      moved = next;
    }
    if (end - at < this.workedCount) this.count(ground, -1);
    return end - at;
  }

  private count(ground: Ground, change: number): void {
    const { yields } = this;
    this.workedCount += change;
    this.food += Math.imul(change, yields.food(ground));
    this.production += Math.imul(change, yields.production(ground));
    this.gold += Math.imul(change, yields.gold(ground));
  }

  /** A number that is larger for a better tile, and ends in its ground. */
  private entryOf(ground: Ground, rank: number): number {
    const { yields } = this;
    const food = yields.food(ground);
    const merit = (food + yields.production(ground) + yields.gold(ground)) * FOOD_SPAN + food;
    return (merit * MOST_TILES - rank) * GROUNDS + ground;
  }
}
