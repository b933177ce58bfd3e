// Bytes as printable text that cannot close a script element. Two of its 91 signs hold 13 bits, where base64 holds 12.
const SIGNS = 91;
const BITS = 13;
/** The signs run from "#" to "~", without "<". */
const FIRST = "#".charCodeAt(0);
const LEFT_OUT = "<".charCodeAt(0);

function signOf(digit: number): string {
  return String.fromCharCode(FIRST + digit + Number(FIRST + digit >= LEFT_OUT));
}

function digitOf(code: number): number {
  return code - FIRST - Number(code > LEFT_OUT);
}

export function toBase91(bytes: Uint8Array): string {
  let text = "";
  for (let bit = 0; bit < bytes.length * 8; bit += BITS) {
    const [low, middle = 0, high = 0] = bytes.subarray(bit >> 3, (bit >> 3) + 3);
    const value = ((low | (middle << 8) | (high << 16)) >> (bit & 7)) & ((1 << BITS) - 1);
    text += signOf(value % SIGNS) + signOf(Math.floor(value / SIGNS));
  }
  // The last pair may have room for a byte that is not there. A lone sign, its low digit, says that it holds few bits.
  const lastBits = (bytes.length * 8) % BITS;
  return lastBits > 0 && lastBits <= BITS - 8 ? text.slice(0, -1) : text;
}

export function fromBase91(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.floor(((text.length >> 1) * BITS + (text.length & 1) * (BITS - 8)) / 8));
  let [held, count, size] = [0, 0, 0];
  for (let at = 0; at < text.length; at += 2) {
    const high = at + 1 < text.length ? digitOf(text.charCodeAt(at + 1)) : 0;
    held |= (digitOf(text.charCodeAt(at)) + high * SIGNS) << count;
    for (count += BITS; count >= 8 && size < bytes.length; count -= 8, held >>= 8) bytes[size++] = held;
  }
  return bytes;
}
