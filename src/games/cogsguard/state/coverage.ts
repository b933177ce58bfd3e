import { Owner } from "../vocabulary.js";

const WORD_BITS = 32;
const FIRST_ROW = Owner.Clips + 1;

/**
 * Which aura sources cover a cell, as sets of bits with one bit a source, in reading order.
 * An aura is a square, so a source covers a cell exactly when it covers both its row and its column.
 * That makes a look-up two reads, and a change of owner one bit.
 */
export class Coverage {
  /** How many words a set has on the present map. */
  words = 0;
  /** One set for each owner, then one for each row, then one for each column. */
  private readonly sets: Int32Array;
  private readonly width: number;
  private readonly height: number;
  private readonly radius: number;

  constructor(width: number, height: number, radius: number, mostSources: number) {
    this.width = width;
    this.height = height;
    this.radius = radius;
    this.sets = new Int32Array((FIRST_ROW + height + width) * Math.ceil(mostSources / WORD_BITS));
  }

  clear(sources: number): void {
    this.words = Math.ceil(sources / WORD_BITS);
    this.sets.fill(0);
  }

  add(source: number, row: number, column: number, owner: Owner): void {
    const { radius, width, height } = this;
    this.flip(owner, source);
    for (let at = Math.max(0, row - radius); at <= Math.min(height - 1, row + radius); at++) {
      this.flip(FIRST_ROW + at, source);
    }
    for (let at = Math.max(0, column - radius); at <= Math.min(width - 1, column + radius); at++) {
      this.flip(FIRST_ROW + height + at, source);
    }
  }

  handOver(source: number, from: Owner, to: Owner): void {
    this.flip(from, source);
    this.flip(to, source);
  }

  /** One word of the set of sources that cover a cell, whoever owns them. */
  covering(row: number, column: number, word: number): number {
    const { sets, words } = this;
    return sets[(FIRST_ROW + row) * words + word] & sets[(FIRST_ROW + this.height + column) * words + word];
  }

  /** One word of the set of an owner's sources. */
  ownedBy(owner: Owner, word: number): number {
    return this.sets[owner * this.words + word];
  }

  /** How many of an owner's sources cover a cell. */
  count(owner: Owner, row: number, column: number): number {
    let count = 0;
    for (let word = 0; word < this.words; word++) {
      for (let bits = this.covering(row, column, word) & this.ownedBy(owner, word); bits !== 0; bits &= bits - 1)
        count++;
    }
    return count;
  }

  private flip(set: number, source: number): void {
    this.sets[set * this.words + (source >> 5)] ^= 1 << (source & (WORD_BITS - 1));
  }
}
