/** Priorities in the queue at one time differ by less than this, so its buckets form a ring. */
export const enum Ring {
  Size = 64,
}

export const NO_ITEM = -1;

const FIRST_CAPACITY = 1024;

/** A queue of whole numbers by small priorities that never fall. Among equals the last in is the first out. */
export class BucketQueue {
  /** The priority of the item that was taken last. */
  priority = 0;

  private readonly heads = new Int32Array(Ring.Size);
  /** Pairs of an item and the place of the next pair in its bucket. */
  private entries = new Int32Array(FIRST_CAPACITY);
  private end = 0;
  private size = 0;

  clear(priority: number): void {
    this.heads.fill(NO_ITEM);
    this.priority = priority;
    this.end = 0;
    this.size = 0;
  }

  add(item: number, priority: number): void {
    if (this.end === this.entries.length) this.grow();
    const bucket = priority & (Ring.Size - 1);
    this.entries[this.end] = item;
    this.entries[this.end + 1] = this.heads[bucket];
    this.heads[bucket] = this.end;
    this.end += 2;
    this.size++;
  }

  take(): number {
    if (this.size === 0) return NO_ITEM;
    while (this.heads[this.priority & (Ring.Size - 1)] === NO_ITEM) this.priority++;
    const bucket = this.priority & (Ring.Size - 1);
    const at = this.heads[bucket];
    this.heads[bucket] = this.entries[at + 1];
    this.size--;
    return this.entries[at];
  }

  private grow(): void {
    const entries = new Int32Array(2 * this.entries.length);
    entries.set(this.entries);
    this.entries = entries;
  }
}
