import { NONE } from "./fields.js";
import type { Slab } from "./slab.js";

/** The plains and hills that are far enough from every settlement for another, counted by their owners. */
export class Sites {
  /** By tile: how many things rule it out. Mountains are one, and so is each settlement that is too near. */
  private readonly obstacles: Uint8Array;
  /** Unowned first, and then by seat. */
  private readonly counts: number[];

  constructor(tileCount: number, seats: number, slab: Slab) {
    this.obstacles = slab.take(Uint8Array, tileCount);
    this.counts = Array.from({ length: seats + 1 }, () => 0);
  }

  has(tile: number): boolean {
    return this.obstacles[tile] === 0;
  }

  /** Takes a seat or NONE. */
  ownedBy(owner: number): number {
    return this.counts[owner - NONE];
  }

  /** Makes every tile an unowned site. */
  reset(): void {
    this.obstacles.fill(0);
    this.counts.fill(0);
    this.counts[0] = this.obstacles.length;
  }

  /** Adds an obstacle to a tile (1), or takes one away (-1). */
  obstruct(tile: number, owner: number, change: number): void {
    if (this.has(tile)) this.counts[owner - NONE]--;
    this.obstacles[tile] += change;
    if (this.has(tile)) this.counts[owner - NONE]++;
  }

  handOver(tile: number, from: number, to: number): void {
    if (!this.has(tile)) return;
    this.counts[from - NONE]--;
    this.counts[to - NONE]++;
  }
}
