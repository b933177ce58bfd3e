/** Mixes a word so that every input bit affects every output bit. It is one-to-one. */
export function avalanche(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return second ^ (second >>> 16);
}

function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, "0");
}

/**
 * A 64-bit hash of whole numbers, the same on every platform. It finds accidents, not forgeries.
 * Replays store its output, so its arithmetic must never change.
 */
export class Hasher {
  /** All that it has taken in. Another process can go on from a copy. */
  readonly lanes = Int32Array.of(0x4d617263, 0x686c616e);

  /** Adds `values[start]` to `values[end - 1]`, and how many they are. */
  add(values: Int32Array | Uint8Array, start = 0, end = values.length): this {
    let low = this.lanes[0] ^ (end - start);
    let high = this.lanes[1];
    for (let index = start; index < end; index++) {
      low = Math.imul(low ^ values[index], 0x9e3779b1);
      low = (low << 13) | (low >>> 19);
      high = Math.imul(high + low, 0x85ebca6b);
      high ^= high >>> 15;
    }
    this.lanes[0] = low;
    this.lanes[1] = high;
    return this;
  }

  addText(text: string): this {
    return this.add(new TextEncoder().encode(text));
  }

  /** Half of the hash, as a signed 32-bit word. */
  word(): number {
    return avalanche(this.lanes[1] ^ avalanche(this.lanes[0]));
  }

  /** The hash as 16 hexadecimal digits. */
  digest(): string {
    return hex(this.word()) + hex(avalanche(this.lanes[0]));
  }
}
