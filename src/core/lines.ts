import { blanksAt, lineEnd } from "./scan.js";

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

export interface Line {
  /** From 1, with blank lines counted. */
  readonly number: number;
  readonly bytes: Uint8Array;
  /** False for a last line that has no line end. */
  readonly isEnded: boolean;
}

/** The lines of a UTF-8 file that are not blank, one at a time and uncopied, so that a large file costs no more memory. */
export function* filledLines(bytes: Uint8Array): Generator<Line> {
  const isMarked = BYTE_ORDER_MARK.every((byte, at) => bytes[at] === byte);
  for (let end = isMarked ? BYTE_ORDER_MARK.length : 0, number = 1; ; ) {
    const { end: start, lineEnds } = blanksAt(bytes, end);
    if (start === bytes.length) return;
    number += lineEnds;
    end = lineEnd(bytes, start);
    yield { number, bytes: bytes.subarray(start, end), isEnded: end < bytes.length };
  }
}
