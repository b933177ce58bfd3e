/** An axis that ends on round numbers. */
export interface Scale {
  readonly ticks: readonly number[];
  /** 0 at the first tick and 1 at the last. */
  place(value: number): number;
}

const MOST_INTERVALS = 5;
const ROUND_STEPS = [1, 2, 5, 10];
/** Drops the noise of binary fractions, as in 0.30000000000000004. */
const clean = (value: number): number => Number(value.toPrecision(12));

export function scaleFor(values: readonly number[]): Scale {
  const finite = values.filter(Number.isFinite);
  const least = finite.length === 0 ? 0 : finite.reduce((a, b) => Math.min(a, b));
  const most = finite.reduce((a, b) => Math.max(a, b), least);
  const rough = (clean(most) - clean(least) || 1) / MOST_INTERVALS;
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * Math.min(...ROUND_STEPS.filter((round) => round >= clean(rough / magnitude)));
  const first = Math.floor(clean(least / step));
  const intervals = Math.max(1, Math.ceil(clean(most / step)) - first);
  return {
    ticks: Array.from({ length: intervals + 1 }, (_, index) => clean((first + index) * step)),
    place: (value) => (value / step - first) / intervals,
  };
}
