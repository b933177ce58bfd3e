import { BitPlane, lowestBit, Word } from "./bit-plane.js";

export const NOWHERE = -1;

/** Finds the open cells that can be walked to, a word of 32 cells at a time. */
export class Flood {
  readonly reached: BitPlane;
  private readonly open: BitPlane;
  /** For each word on the stack, the cells where the flood enters it. 0 for all other words. */
  private readonly entries: Int32Array;
  private readonly stack: Int32Array;
  private stacked = 0;

  constructor(open: BitPlane) {
    this.open = open;
    this.reached = new BitPlane(open.width, open.height);
    this.entries = new Int32Array(open.words.length);
    this.stack = new Int32Array(open.words.length);
  }

  /** Adds to `reached` all that can be walked to from `spot`. */
  spreadFrom(spot: number): void {
    const reached = this.reached.words;
    const wordsInRow = this.open.pitch >> Word.Shift;
    this.enter(spot >> Word.Shift, 1 << (spot & Word.LastBit));
    while (this.stacked > 0) {
      const word = this.stack[--this.stacked];
      const filled = fillRuns(this.entries[word], this.open.words[word] & ~reached[word]);
      this.entries[word] = 0;
      reached[word] |= filled;
      this.enter(word - wordsInRow, filled);
      this.enter(word + wordsInRow, filled);
      this.enter(word - 1, filled << Word.LastBit);
      this.enter(word + 1, filled >>> Word.LastBit);
    }
  }

  /** The first open cell that is not reached, from the word of `spot` on, or `NOWHERE`. */
  nextUnreached(spot: number): number {
    const open = this.open.words;
    const reached = this.reached.words;
    for (let word = spot >> Word.Shift; word < open.length; word++) {
      const unreached = open[word] & ~reached[word];
      if (unreached !== 0) return (word << Word.Shift) + lowestBit(unreached);
    }
    return NOWHERE;
  }

  private enter(word: number, cells: number): void {
    const fresh = cells & this.open.words[word] & ~this.reached.words[word];
    if (fresh === 0) return;
    if (this.entries[word] === 0) this.stack[this.stacked++] = word;
    this.entries[word] |= fresh;
  }
}

/** Every run of set bits in `open` that holds a seed. The seeds must be bits of `open`. */
function fillRuns(seeds: number, open: number): number {
  // Upward, the carry of an addition runs to the end of each run. Downward, the fill doubles its stride.
  let filled = seeds | (((open + seeds) ^ open) & open);
  let clearAhead = open;
  for (let stride = 1; stride < Word.Bits; stride <<= 1) {
    filled |= clearAhead & (filled >>> stride);
    clearAhead &= clearAhead >>> stride;
  }
  return filled;
}
