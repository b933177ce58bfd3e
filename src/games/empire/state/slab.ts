const WORD = Int32Array.BYTES_PER_ELEMENT;

interface ArrayType<Elements> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): Elements;
}

/** Cuts a world's caches from one buffer, so that they lie side by side and cost one allocation. */
export class Slab {
  private readonly buffer: ArrayBuffer;
  private used = 0;

  constructor(bytes: number) {
    this.buffer = new ArrayBuffer(bytes);
  }

  take<Elements>(Type: ArrayType<Elements>, length: number): Elements {
    const offset = this.used;
    this.used += Math.ceil((length * Type.BYTES_PER_ELEMENT) / WORD) * WORD;
    return new Type(this.buffer, offset, length);
  }
}
