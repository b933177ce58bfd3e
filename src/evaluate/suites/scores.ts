import { mean } from "../../core/lists.js";
import { estimate, type Units } from "../comparison.js";
import type { Interval } from "../results.js";

/** By case, and then by seed. */
export type Scores = readonly (readonly number[])[];

/**
 * Cuts every case into as many blocks of seeds as the shortest has seeds, and gives each block's mean. So the cases
 * weigh the same, and the values are still independent.
 */
export function blockMeans(scores: Scores): number[] {
  const played = scores.filter(({ length }) => length > 0);
  const count = Math.min(...played.map(({ length }) => length));
  return played.flatMap((list) => {
    const edge = (block: number): number => Math.floor((block * list.length) / count);
    return Array.from({ length: count }, (_, block) => mean(list.slice(edge(block), edge(block + 1))));
  });
}

export function unitsOf(values: readonly number[]): Units {
  return { unit: "seed", clusters: values.map(() => ({ length: 1 })) };
}

export function scoreOver(scores: Scores): Interval {
  const values = blockMeans(scores);
  return estimate(unitsOf(values), values, [0, 1]);
}
