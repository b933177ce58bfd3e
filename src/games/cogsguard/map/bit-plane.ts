export const enum Word {
  Bits = 32,
  /** `spot >> Shift` is the index of a spot's word, and `spot & LastBit` its bit there. */
  Shift = 5,
  LastBit = 31,
}

/** Spare cells on every side of a plane. A shape may hang over the edge this far, so drawing needs no clipping. */
const MARGIN = 16;

/** A pattern of `length` cells in a row, for a length up to 31. */
export function run(length: number): number {
  return ~(-1 << length);
}

/** The index of the lowest set bit. */
export function lowestBit(bits: number): number {
  return Word.LastBit - Math.clz32(bits & -bits);
}

/**
 * A set of a map's cells, one bit each. A *spot* is the index of a cell's bit: the next cell east is `spot + 1` and
 * the next south is `spot + pitch`. A *pattern* is up to 32 cells of a row, from west to east, lowest bit first.
 */
export class BitPlane {
  readonly width: number;
  readonly height: number;
  readonly pitch: number;
  readonly words: Int32Array;

  constructor(width: number, height: number) {
    const wordsInRow = Math.ceil((width + MARGIN) / Word.Bits);
    this.width = width;
    this.height = height;
    this.pitch = wordsInRow * Word.Bits;
    this.words = new Int32Array(wordsInRow * (height + 2 * MARGIN));
  }

  spot(row: number, column: number): number {
    return (row + MARGIN) * this.pitch + column;
  }

  row(spot: number): number {
    return ((spot / this.pitch) | 0) - MARGIN;
  }

  column(spot: number): number {
    return spot % this.pitch;
  }

  has(spot: number): boolean {
    return ((this.words[spot >> Word.Shift] >> (spot & Word.LastBit)) & 1) !== 0;
  }

  /** The 32 cells that start at `spot`. */
  pattern(spot: number): number {
    const word = spot >> Word.Shift;
    const bit = spot & Word.LastBit;
    // Two shifts, here and below, because a shift by 32 is a shift by 0.
    return (this.words[word] >>> bit) | ((this.words[word + 1] << 1) << (Word.LastBit - bit));
  }

  add(spot: number, pattern: number): void {
    const word = spot >> Word.Shift;
    const bit = spot & Word.LastBit;
    this.words[word] |= pattern << bit;
    this.words[word + 1] |= (pattern >>> 1) >> (Word.LastBit - bit);
  }

  remove(spot: number, pattern: number): void {
    const word = spot >> Word.Shift;
    const bit = spot & Word.LastBit;
    this.words[word] &= ~(pattern << bit);
    this.words[word + 1] &= ~((pattern >>> 1) >> (Word.LastBit - bit));
  }

  /** Adds the cells within `radius` of `centre`, for a radius up to 15. */
  addSquare(centre: number, radius: number): void {
    const side = run(2 * radius + 1);
    for (let row = -radius; row <= radius; row++) this.add(centre + row * this.pitch - radius, side);
  }

  /** Adds every cell of the map, and none of the margin. */
  fill(): void {
    const wholeWords = this.width >> Word.Shift;
    const rest = run(this.width & Word.LastBit);
    for (let row = 0; row < this.height; row++) {
      const first = this.spot(row, 0) >> Word.Shift;
      for (let word = 0; word < wholeWords; word++) this.words[first + word] = -1;
      this.words[first + wholeWords] = rest;
    }
  }

  clear(): void {
    this.words.fill(0);
  }
}
