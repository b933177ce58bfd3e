const enum Byte {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
}

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

export interface Line {
  /** From 1, with blank lines counted. */
  readonly number: number;
  readonly bytes: Uint8Array;
  /** False for a last line that has no line end. */
  readonly isEnded: boolean;
}

interface Place {
  readonly at: number;
  readonly number: number;
}

function skipBlanks(bytes: Uint8Array, { at, number }: Place): Place {
  for (const { length } = bytes; at < length; at++) {
    const byte = bytes[at];
    if (byte === Byte.LineFeed || (byte === Byte.Return && bytes[at + 1] !== Byte.LineFeed)) number++;
    else if (byte !== Byte.Space && byte !== Byte.Tab && byte !== Byte.Return) break;
  }
  return { at, number };
}

function lineEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  while (at < bytes.length && bytes[at] !== Byte.LineFeed && bytes[at] !== Byte.Return) at++;
  return at;
}

/** The lines of a UTF-8 file that are not blank, one at a time and uncopied, so that a large file costs no more memory. */
export function* filledLines(bytes: Uint8Array): Generator<Line> {
  const isMarked = BYTE_ORDER_MARK.every((byte, at) => bytes[at] === byte);
  let { at, number } = skipBlanks(bytes, { at: isMarked ? BYTE_ORDER_MARK.length : 0, number: 1 });
  while (at < bytes.length) {
    const end = lineEnd(bytes, at);
    yield { number, bytes: bytes.subarray(at, end), isEnded: end < bytes.length };
    ({ at, number } = skipBlanks(bytes, { at: end, number }));
  }
}
