import { CoverageField } from "../kernel/layout.js";
import type { Owner } from "../vocabulary.js";

const WORD_BITS = 32;
const FIRST_ROW = CoverageField.FirstRowSet;

/** An even number and never 0, since the kernel reads two at a time. */
function setWords(sources: number): number {
  return 2 * Math.max(1, Math.ceil(sources / (2 * WORD_BITS)));
}

/**
 * Which aura sources cover a cell, as sets of bits with one bit a source, in reading order.
 * An aura is a square, so a source covers a cell exactly when it covers both its row and its column.
 * That makes a look-up two reads, and a change of owner one bit.
 */
export class Coverage {
  /** Laid out by `CoverageField`, for the kernel to read. */
  private readonly memory: Int32Array;
  private readonly width: number;
  private readonly height: number;
  private readonly radius: number;

  static wordsFor(width: number, height: number, mostSources: number): number {
    return CoverageField.Sets + (FIRST_ROW + height + width) * setWords(mostSources);
  }

  constructor(
    width: number,
    height: number,
    radius: number,
    mostSources: number,
    memory: Int32Array = new Int32Array(Coverage.wordsFor(width, height, mostSources)),
  ) {
    this.width = width;
    this.height = height;
    this.radius = radius;
    this.memory = memory;
  }

  /** How many words a set has on the present map. */
  get words(): number {
    return this.memory[CoverageField.SetWords];
  }

  clear(sources: number): void {
    this.memory.fill(0);
    this.memory[CoverageField.SetWords] = setWords(sources);
  }

  add(source: number, row: number, column: number, owner: Owner): void {
    const { radius, width, height } = this;
    const columns = FIRST_ROW + height;
    this.flip(source, owner, owner);
    this.flip(source, FIRST_ROW + Math.max(0, row - radius), FIRST_ROW + Math.min(height - 1, row + radius));
    this.flip(source, columns + Math.max(0, column - radius), columns + Math.min(width - 1, column + radius));
  }

  handOver(source: number, from: Owner, to: Owner): void {
    this.flip(source, from, from);
    this.flip(source, to, to);
  }

  /** One word of the set of sources that cover a cell, whoever owns them. */
  covering(row: number, column: number, word: number): number {
    return (
      this.memory[this.indexOf(FIRST_ROW + row, word)] &
      this.memory[this.indexOf(FIRST_ROW + this.height + column, word)]
    );
  }

  /** One word of the set of an owner's sources. */
  ownedBy(owner: Owner, word: number): number {
    return this.memory[this.indexOf(owner, word)];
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

  private indexOf(set: number, word: number): number {
    return CoverageField.Sets + set * this.words + word;
  }

  /** Flips a source's bit in the sets from `first` to `last`. */
  private flip(source: number, first: number, last: number): void {
    const { memory, words } = this;
    const bit = 1 << (source & (WORD_BITS - 1));
    const end = this.indexOf(last, source >> 5);
    for (let index = this.indexOf(first, source >> 5); index <= end; index += words) memory[index] ^= bit;
  }
}
