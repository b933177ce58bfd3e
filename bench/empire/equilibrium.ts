import { sum } from "../../src/core/lists.js";

const ITERATIONS = 20_000;

/**
 * The mixture that no row of a table of scores beats by more than a rounding error. `scores[i][j]` is what `i` scores
 * against `j`, and the two ways add up to 1. It is found by regret matching, with later rounds counting for more.
 */
export function equilibriumOf(scores: readonly (readonly number[])[]): number[] {
  let regrets = scores.map(() => 0);
  let total = scores.map(() => 0);
  for (let round = 1; round <= ITERATIONS; round++) {
    const mixture = sharesOf(regrets);
    regrets = regrets.map((regret, row) => Math.max(0, regret + scoreAgainst(scores[row], mixture) - 0.5));
    total = total.map((sum, row) => sum + round * mixture[row]);
  }
  return sharesOf(total);
}

function scoreAgainst(row: readonly number[], mixture: readonly number[]): number {
  return row.reduce((sum, score, column) => sum + score * mixture[column], 0);
}

export function sharesOf(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => (total === 0 ? 1 / weights.length : weight / total));
}

/** The row that a fraction from 0 to 1 falls on, when the shares are laid end to end. */
export function rowAt(mixture: readonly number[], fraction: number): number {
  let sum = 0;
  for (const [row, share] of mixture.entries()) {
    sum += share;
    if (fraction < sum) return row;
  }
  return mixture.length - 1;
}
