import { type Surroundings, TILE_WORDS } from "../map/surroundings.js";
import type { Rulebook } from "../rules/rulebook.js";
import { bitCount } from "../whole.js";
import { NONE } from "./fields.js";
import type { Slab } from "./slab.js";

/** Where units and settlements stand. It is a cache, and spares most units any search for rivals. */
export class Occupancy {
  /** The seat whose units or settlement are on each tile, or NONE. Rivals never share a tile. */
  readonly holders: Int8Array;
  /** How many pairs of rivals' tiles are within the longest range of each other. With none, nothing can strike. */
  contacts = 0;
  private readonly counts: Uint8Array;
  /** For each seat, the tiles that its rivals hold, as bits. */
  private readonly rivalTiles: Int32Array;
  private readonly surroundings: Surroundings;
  private readonly reach: number;
  /** The words of a set that this board uses. */
  private readonly wordCount: number;

  constructor({ board, surroundings, reach }: Rulebook, slab: Slab) {
    this.rivalTiles = slab.take(Int32Array, board.seats * TILE_WORDS);
    this.holders = slab.take(Int8Array, board.tileCount);
    this.counts = slab.take(Uint8Array, board.tileCount);
    this.surroundings = surroundings;
    this.reach = reach;
    this.wordCount = (board.tileCount + 31) >> 5;
  }

  clear(): void {
    this.holders.fill(NONE);
    this.contacts = 0;
    this.counts.fill(0);
    this.rivalTiles.fill(0);
  }

  enter(seat: number, tile: number): void {
    if (this.counts[tile]++ > 0) return;
    this.holders[tile] = seat;
    this.contacts += this.flip(seat, tile);
  }

  leave(seat: number, tile: number): void {
    if (--this.counts[tile] > 0) return;
    this.holders[tile] = NONE;
    this.contacts -= this.flip(seat, tile);
  }

  /** Whether a rival's unit or settlement is within a distance of a tile. */
  hasRivalWithin(seat: number, tile: number, range: number): boolean {
    const { rivalTiles, surroundings, wordCount } = this;
    const { discs } = surroundings;
    const disc = surroundings.discAt(tile, range);
    const first = seat * TILE_WORDS;
    let near = 0;
    for (let word = 0; word < wordCount; word++) near |= rivalTiles[first | word] & discs[disc | word];
    return near !== 0;
  }

  /** Shows a seat's tile to its rivals, or hides it again. Returns how many of their tiles are in contact with it. */
  private flip(seat: number, tile: number): number {
    const { rivalTiles, surroundings, wordCount } = this;
    const { discs } = surroundings;
    const disc = surroundings.discAt(tile, this.reach);
    const first = seat * TILE_WORDS;
    for (let at = tile >> 5; at < rivalTiles.length; at += TILE_WORDS) rivalTiles[at] ^= 1 << tile;
    rivalTiles[first | (tile >> 5)] ^= 1 << tile;
    let contacts = 0;
    for (let word = 0; word < wordCount; word++) contacts += bitCount(rivalTiles[first | word] & discs[disc | word]);
    return contacts;
  }
}
