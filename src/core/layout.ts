const CACHE_LINE = 64;

/** Hands out consecutive regions of a flat buffer that does not exist yet, each starting on a cache line. */
export class Layout {
  /** The bytes handed out so far. */
  size = 0;

  /** Reserves `bytes` and returns their offset. */
  reserve(bytes: number): number {
    const offset = this.size;
    this.size += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    return offset;
  }
}
