import { sum } from "../core/lists.js";
import type { Difference, Gap, Interval } from "./results.js";
import { intervalOf, type Range } from "./statistics/interval.js";
import { holm, SIGNIFICANCE, signFlipTest } from "./statistics/significance.js";

/** What statistics treat as independent. A cluster's length counts its trials. */
export interface Units {
  readonly unit: string;
  readonly clusters: readonly { readonly length: number }[];
}

/** Someone's score on each cluster: the total over its trials. */
export interface Scored {
  readonly totals: readonly number[];
}

export interface Contender extends Scored {
  readonly spec: string;
  /** What a verdict calls it, if not by its spec. */
  readonly title?: string;
}

interface Comparison {
  readonly first: Scored;
  readonly second: Scored;
  /** What to say if the first is really ahead, and if it is really behind. */
  readonly words: readonly [string, string];
}

/** One cluster says nothing of how clusters differ, so it gives the whole range. */
export function estimate({ clusters }: Units, totals: readonly number[], range: Range): Interval {
  const trials = sum(clusters.map(({ length }) => length));
  const centre = trials === 0 ? 0 : sum(totals) / trials;
  if (clusters.length < 2) return { mean: centre, low: range[0], high: range[1] };
  const { low, high } = intervalOf(
    totals.map((total, at) => total / clusters[at].length),
    range,
  );
  // Clusters differ in size after an interruption, and their mean is then not quite that of the episodes.
  return { mean: centre, low: Math.min(low, centre), high: Math.max(high, centre) };
}

export function gapsOf(sample: Units, comparisons: readonly Comparison[]): Gap[] {
  const differences = comparisons.map(({ first, second }) =>
    first.totals.map((total, at) => total - second.totals[at]),
  );
  const leastChance = 2 ** (1 - sample.clusters.length);
  const doubt =
    leastChance * comparisons.length > SIGNIFICANCE ? `too few ${sample.unit}s to tell` : "the gap could be chance";
  return holm(differences.map(signFlipTest)).map((p, at) => {
    const interval = estimate(sample, differences[at], [-1, 1]);
    const real = p <= SIGNIFICANCE;
    const verdict = real ? `the gap is real: ${comparisons[at].words[interval.mean > 0 ? 0 : 1]}` : doubt;
    return { ...interval, p, real, verdict };
  });
}

export function pairsIn<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, at) => items.slice(at + 1).map((second): [Item, Item] => [first, second]));
}

export function differencesOf(sample: Units, pairs: readonly (readonly [Contender, Contender])[]): Difference[] {
  const praise = ({ spec, title = spec }: Contender): string => `${title} is better`;
  const comparisons = pairs.map(
    ([first, second]): Comparison => ({ first, second, words: [praise(first), praise(second)] }),
  );
  return gapsOf(sample, comparisons).map((gap, at) => ({
    first: pairs[at][0].spec,
    second: pairs[at][1].spec,
    ...gap,
  }));
}
