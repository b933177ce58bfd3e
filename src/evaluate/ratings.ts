import type { Interval } from "./results.js";
import { percentileInterval, type Range, RESAMPLES, statisticsRandom, sum } from "./statistics.js";

/** `points[row * size + column]` is what one policy scored against another. Each match hands out one point. */
export type Points = Float64Array;

const MEAN_RATING = 1500;
const ELO_SCALE = 400;
const RATING_RANGE: Range = [0, 2 * MEAN_RATING];
const MOST_ITERATIONS = 500;
const PRECISION = 1e-6;
const DRAW = 0.5;
/** In a resample, the imagined match gives each side at least this. */
const LEAST_SHARE = 0.1;

/** Bradley-Terry strengths by Newman's iteration. An imagined match for each pair keeps a perfect record finite. */
function fit(played: Points, size: number, imaginedScore: () => number): number[] {
  const points = played.slice();
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      const score = imaginedScore();
      points[row * size + column] += score;
      points[column * size + row] += 1 - score;
    }
  }
  const strengths: number[] = Array(size).fill(1);
  for (let iteration = 0, change = 1; iteration < MOST_ITERATIONS && change > PRECISION; iteration++) {
    change = 0;
    for (let row = 0; row < size; row++) {
      let won = 0;
      let lost = 0;
      for (let column = 0; column < size; column++) {
        const both = strengths[row] + strengths[column];
        won += (points[row * size + column] * strengths[column]) / both;
        lost += points[column * size + row] / both;
      }
      change = Math.max(change, Math.abs(won / lost / strengths[row] - 1));
      strengths[row] = won / lost;
    }
  }
  const ratings = strengths.map((strength) => ELO_SCALE * Math.log10(strength));
  const shift = MEAN_RATING - sum(ratings) / size;
  return ratings.map((rating) => rating + shift);
}

export function addUp(clusters: readonly Points[], size: number): Points {
  const total = new Float64Array(size * size);
  for (const points of clusters) for (let at = 0; at < total.length; at++) total[at] += points[at];
  return total;
}

/** The rating of each of `size` policies, with an interval from resampling clusters of matches. */
export function rate(clusters: readonly Points[], size: number): Interval[] {
  const random = statisticsRandom();
  // The imagined match varies too, or a perfect record would show no doubt.
  const anyScore = (): number => LEAST_SHARE + (1 - 2 * LEAST_SHARE) * random.fraction();
  const resamples = Array.from({ length: RESAMPLES }, () => {
    const drawn = clusters.map(() => clusters[random.below(clusters.length)]);
    return fit(addUp(drawn, size), size, anyScore);
  });
  return fit(addUp(clusters, size), size, () => DRAW).map((rating, policy) => {
    const draws = Float64Array.from(resamples, (ratings) => ratings[policy]);
    return percentileInterval(rating, draws, clusters.length, RATING_RANGE);
  });
}
