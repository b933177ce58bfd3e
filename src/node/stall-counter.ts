/** Counts the checks in a row at which a worker had not moved on. */
export class StallCounter {
  private pulse = 0;
  private loading = true;
  private checks = 0;

  /** The end of loading is progress too, or the time that it took would be held against the first step. */
  check(pulse: number, loading: boolean): number {
    this.checks = pulse === this.pulse && loading === this.loading ? this.checks + 1 : 0;
    this.pulse = pulse;
    this.loading = loading;
    return this.checks;
  }
}
