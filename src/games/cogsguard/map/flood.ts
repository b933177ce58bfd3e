import { BitPlane, lowestBit, Word } from "./bit-plane.js";

export const NOWHERE = -1;

/** Finds the open cells that can be walked to, a word of 32 cells at a time. */
export class Flood {
  readonly reached: BitPlane;
  private readonly open: BitPlane;
  /** For each queued word, the cells where the flood enters it. 0 for all other words. */
  private readonly entries: Int32Array;
  /** A ring, which holds a word at most once. Its length is a power of two. */
  private readonly queue: Int32Array;
  private queued = 0;

  constructor(open: BitPlane) {
    this.open = open;
    this.reached = new BitPlane(open.width, open.height);
    this.entries = new Int32Array(open.words.length);
    this.queue = new Int32Array(1 << (Word.Bits - Math.clz32(open.words.length)));
  }

  /** Adds to `reached` all that can be walked to from `spot`. */
  spreadFrom(spot: number): void {
    const reached = this.reached.words;
    const wordsInRow = this.open.pitch >> Word.Shift;
    this.queued = 0;
    this.enter(spot >> Word.Shift, 1 << (spot & Word.LastBit));
    for (let head = 0; head < this.queued; head++) {
      const word = this.queue[head & (this.queue.length - 1)];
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
    if (this.entries[word] === 0) this.queue[this.queued++ & (this.queue.length - 1)] = word;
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
