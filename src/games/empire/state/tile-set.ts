import type { Slab } from "./slab.js";

/** A set of tiles that can be listed without a look at the rest of the board. Its order means nothing. */
export class TileSet {
  size = 0;
  /** The first `size` are the members. From `placesAt` on, it holds each member's place. */
  readonly tiles: Uint8Array;
  private readonly placesAt: number;

  constructor(tileCount: number, slab: Slab) {
    this.tiles = slab.take(Uint8Array, 2 * tileCount);
    this.placesAt = tileCount;
  }

  /** Takes a tile that is not a member. */
  add(tile: number): void {
    this.tiles[this.placesAt + tile] = this.size;
    this.tiles[this.size++] = tile;
  }

  /** Takes a member. */
  remove(tile: number): void {
    const { tiles, placesAt } = this;
    const last = tiles[--this.size];
    const place = tiles[placesAt + tile];
    tiles[place] = last;
    tiles[placesAt + last] = place;
  }

  clear(): void {
    this.size = 0;
  }
}
