import type { ActSet } from "../vocabulary.js";

/** The lowest four bits, each in a byte of its own. */
function spread(bits: number): number {
  return Math.imul(bits & 0xf, 0x20_4081) & 0x0101_0101;
}

/** Writes 1 or 0 for each of the 13 actions from byte `at` on, four at a time. */
export function writeMask(into: DataView, at: number, valid: ActSet): void {
  into.setInt32(at, spread(valid), true);
  into.setInt32(at + 4, spread(valid >> 4), true);
  into.setInt32(at + 8, spread(valid >> 8), true);
  into.setUint8(at + 12, valid >> 12);
}
