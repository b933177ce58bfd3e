import { Random, Stream } from "../core/random.js";
import type { Interval } from "./results.js";

/** The values of one group of episodes that are not independent of each other. */
export interface Cluster {
  readonly sum: number;
  readonly count: number;
}

export type Range = readonly [least: number, most: number];

export const SIGNIFICANCE = 0.05;
export const RESAMPLES = 2000;

const TAIL = SIGNIFICANCE / 2;
const NORMAL_QUANTILE = 1.96;
/** Student's t at 97.5%, for 1 to 10 degrees of freedom. Past that, it is the normal's plus this over the degrees. */
const T_QUANTILES = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];
const T_EXCESS = 2.6;
/** Up to this many clusters, the sign test tries every choice of signs. */
const EXACT_CLUSTERS = 12;
const ROUNDING = 1e-9;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const statisticsRandom = (): Random => new Random().seed(0, Stream.Statistics);

function meanOf(clusters: readonly Cluster[]): number {
  return sum(clusters.map((cluster) => cluster.sum)) / Math.max(1, sum(clusters.map(({ count }) => count)));
}

/** The percentile interval, widened by Student's t: from few clusters, a plain bootstrap is far too sure. */
export function percentileInterval(mean: number, draws: Float64Array, clusterCount: number, range: Range): Interval {
  const [least, most] = range;
  if (clusterCount < 2) return { mean, low: least, high: most };
  const degrees = clusterCount - 1;
  const t = T_QUANTILES[degrees - 1] ?? NORMAL_QUANTILE + T_EXCESS / degrees;
  const widening = (t / NORMAL_QUANTILE) * Math.sqrt(clusterCount / degrees);
  const sorted = draws.toSorted();
  const cut = Math.floor(TAIL * sorted.length);
  return {
    mean,
    low: Math.max(least, mean - widening * Math.max(0, mean - sorted[cut])),
    high: Math.min(most, mean + widening * Math.max(0, sorted[sorted.length - 1 - cut] - mean)),
  };
}

/** The mean of values that lie in `range`, with a 95% interval from resampling whole clusters. */
export function estimate(clusters: readonly Cluster[], range: Range): Interval {
  const mean = meanOf(clusters);
  const size = clusters.length;
  if (size > 1 && clusters.every((cluster) => Math.abs(cluster.sum / cluster.count - mean) < ROUNDING)) {
    // Resampling equal values shows no doubt. This share of other outcomes could still have gone unseen.
    const unseen = 1 - TAIL ** (1 / size);
    return { mean, low: mean - unseen * (mean - range[0]), high: mean + unseen * (range[1] - mean) };
  }
  const random = statisticsRandom();
  const draws = new Float64Array(RESAMPLES).map(() => {
    let total = 0;
    let count = 0;
    for (let draw = 0; draw < size; draw++) {
      const cluster = clusters[random.below(size)];
      total += cluster.sum;
      count += cluster.count;
    }
    return total / count;
  });
  return percentileInterval(mean, draws, size, range);
}

/** The chance of a total as far from 0, if each cluster of paired differences could as well have the other sign. */
export function signFlipTest(clusters: readonly Cluster[]): number {
  const sums = clusters.map((cluster) => cluster.sum).filter((value) => Math.abs(value) > ROUNDING);
  const observed = Math.abs(sum(sums)) - ROUNDING;
  const exact = sums.length <= EXACT_CLUSTERS;
  const patterns = 2 ** (exact ? sums.length : EXACT_CLUSTERS + 2);
  const random = statisticsRandom();
  // Pattern 0 is what was observed, so that the chance is never 0.
  let asFar = 1;
  for (let pattern = 1; pattern < patterns; pattern++) {
    let total = 0;
    for (let at = 0; at < sums.length; at++)
      total += sums[at] * (1 - 2 * ((exact ? pattern >> at : random.bits()) & 1));
    if (Math.abs(total) >= observed) asFar++;
  }
  return asFar / patterns;
}

/** Holm's correction: the chance of even one false "real" among all the tests stays at the significance level. */
export function holm(chances: readonly number[]): number[] {
  const corrected = [...chances];
  let floor = 0;
  for (const [rank, at] of [...chances.keys()].sort((a, b) => chances[a] - chances[b]).entries()) {
    floor = Math.max(floor, Math.min(1, chances[at] * (chances.length - rank)));
    corrected[at] = floor;
  }
  return corrected;
}
