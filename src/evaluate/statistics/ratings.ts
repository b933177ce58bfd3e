import { mean } from "../../core/lists.js";
import type { Interval } from "../results.js";
import { fitStrengths, Information, type Model, winChance } from "./bradley-terry.js";
import { saddlepointWeights, withLeast } from "./interval.js";

/** `points[row][column]` is one policy's mean score against another. A match hands out at most one point. */
export type Points = readonly (readonly number[])[];

/** A table of points, and the strengths that fit it. */
interface Fitted {
  readonly table: Points;
  readonly strengths: readonly number[];
}

export const MEAN_RATING = 1500;
/** Rating points for a factor of e in the odds. */
const ELO_SCALE = 400 / Math.LN10;
/** Every match is this much a draw. That limits odds to 10,000 to 1, so that true ratings are finite too. */
const LEAST_DRAW_WEIGHT = 2e-4;
/** It leaves 1% beyond each end and not 2.5%: with several policies, the search may stop short of the furthest rating. */
const DEVIATE = 2.326;
const SEARCH_STEPS = 4;

export const asRating = (strength: number): number => MEAN_RATING + ELO_SCALE * strength;
export const asStrength = (rating: number): number => (rating - MEAN_RATING) / ELO_SCALE;

function mapPairs(size: number, cell: (row: number, column: number) => number): number[][] {
  const policies = [...Array(size).keys()];
  return policies.map((row) => policies.map((column) => (row === column ? 0 : cell(row, column))));
}

function withDraws(points: Points, weight: number): Points {
  return mapPairs(points.length, (row, column) => (1 - weight) * points[row][column] + weight / 2);
}

function weighted(samples: readonly Points[], weights: readonly number[], size: number): Points {
  const total = mapPairs(size, () => 0);
  for (const [at, points] of samples.entries()) {
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) total[row][column] += weights[at] * points[row][column];
    }
  }
  return total;
}

function dot(first: Points, second: Points): number {
  let total = 0;
  for (let row = 0; row < first.length; row++) {
    for (let column = 0; column < first.length; column++) total += first[row][column] * second[row][column];
  }
  return total;
}

/** Only differences count, so the first policy is held at 0. */
function modelOf(points: Points): Model {
  const pairings = points.flatMap((row, first) =>
    row.slice(0, first).map((won, second) => ({ first, second, won, lost: points[second][first] })),
  );
  return { pairings, fixed: points.map((_, policy) => (policy === 0 ? 0 : undefined)) };
}

/** Bradley-Terry strengths, as log odds around 0. */
function fit(points: Points): Fitted {
  const strengths = fitStrengths(modelOf(points));
  const centre = mean(strengths);
  return { table: points, strengths: strengths.map((strength) => strength - centre) };
}

function meanPoints(samples: readonly Points[], size: number): Points {
  return weighted(samples, Array(samples.length).fill(1 / samples.length), size);
}

/**
 * Gaffke's bound, as for scores, on what each sample does to one policy's strength near `table`. It gives the table
 * at that bound: the samples weighted anew, with an unseen one that is the furthest in `direction` that any could be.
 */
function fitAtBound(
  samples: readonly Points[],
  { table, strengths }: Fitted,
  policy: number,
  direction: 1 | -1,
): Fitted {
  const size = table.length;
  const unit = strengths.map((_, at) => direction * (1 / size - Number(at === policy)));
  const influence = new Information(modelOf(table), strengths).solve(unit);
  const unseen = mapPairs(size, (row, column) => Number((influence[row] - influence[column] || row - column) < 0));
  const pointEffects = mapPairs(
    size,
    (row, column) => (influence[row] - influence[column]) * winChance(strengths[column] - strengths[row]),
  );
  const effects = samples.map((points) => dot(points, pointEffects));
  const { scaled, span } = withLeast(effects, dot(unseen, pointEffects));
  const bound = span === 0 ? unseen : weighted([...samples, unseen], saddlepointWeights(scaled, DEVIATE), size);
  return fit(withDraws(bound, LEAST_DRAW_WEIGHT));
}

/** Ratings from sums of points, where pairs may have met unequally often or never. Each policy has one imagined draw. */
export function rateTotals(totals: Points): number[] {
  const draw = 0.5 / Math.max(1, totals.length - 1);
  return fit(mapPairs(totals.length, (row, column) => totals[row][column] + draw)).strengths.map(asRating);
}

/**
 * The rating of each of `size` policies, from independent samples that hold `matches` matches a pair in all. One
 * imagined draw a pair tempers a perfect record.
 */
export function rate(samples: readonly Points[], size: number, matches: number): Interval[] {
  const best = fit(withDraws(meanPoints(samples, size), Math.max(LEAST_DRAW_WEIGHT, 1 / (matches + 1))));

  /** A sample's effect depends on the table, so each bound is the start of the search for the next. */
  function bounds(policy: number, direction: 1 | -1): number[] {
    let latest = best;
    return Array.from({ length: SEARCH_STEPS }, () => {
      latest = fitAtBound(samples, latest, policy, direction);
      return latest.strengths[policy];
    });
  }

  return best.strengths.map((strength, policy) => ({
    mean: asRating(strength),
    low: asRating(Math.min(strength, ...bounds(policy, -1))),
    high: asRating(Math.max(strength, ...bounds(policy, 1))),
  }));
}
