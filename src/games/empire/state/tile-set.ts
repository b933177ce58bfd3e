/** A set of tiles that can be listed without a look at the rest of the board. Its order means nothing. */
export class TileSet {
  size = 0;
  /** The first `size` are the members. */
  readonly tiles: Uint8Array;
  private readonly places: Uint8Array;

  constructor(tileCount: number) {
    this.tiles = new Uint8Array(tileCount);
    this.places = new Uint8Array(tileCount);
  }

  /** Takes a tile that is not a member. */
  add(tile: number): void {
    this.places[tile] = this.size;
    this.tiles[this.size++] = tile;
  }

  /** Takes a member. */
  remove(tile: number): void {
    const last = this.tiles[--this.size];
    this.tiles[this.places[tile]] = last;
    this.places[last] = this.places[tile];
  }

  clear(): void {
    this.size = 0;
  }
}
