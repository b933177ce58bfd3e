// Arithmetic on whole numbers below 2^30, without branches. `Math.min` and `Math.max` go through floating point, and a
// processor cannot predict a comparison that falls differently in each env of a batch.

export function atLeastZero(value: number): number {
  return value & ~(value >> 31);
}

export function min(one: number, other: number): number {
  return (one - atLeastZero((one - other) | 0)) | 0;
}

export function max(one: number, other: number): number {
  return (one + atLeastZero((other - one) | 0)) | 0;
}

/** How many bits of a word are set. */
export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x5555_5555)) | 0;
  const nibbles = (pairs & 0x3333_3333) + ((pairs >>> 2) & 0x3333_3333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

/** The place of the highest bit that is set. */
export function highestBit(word: number): number {
  return 31 - Math.clz32(word);
}
