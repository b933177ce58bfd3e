// python/src/marchland/_spinner.py does the same at the other end, and says why.

const MOST_MILLISECONDS = 0.15;
const MOST_SKIPPED = 4096;

/** Waits for a moment without sleeping, for as long as that keeps paying. */
export class Spinner {
  /** The waits that are still to be skipped, and how many the next failure costs. */
  private skipped = 0;
  private penalty = 1;

  wait(isReady: () => boolean): void {
    if (this.skipped > 0) {
      this.skipped--;
      return;
    }
    for (const end = performance.now() + MOST_MILLISECONDS; !isReady(); ) {
      if (performance.now() < end) continue;
      this.skipped = this.penalty;
      this.penalty = Math.min(MOST_SKIPPED, 4 * this.penalty);
      return;
    }
    this.penalty = Math.max(1, this.penalty >> 1);
  }
}
