import type { Experience } from "./experience.js";
import type { Settings } from "./settings.js";

/**
 * Generalised advantage estimation for the episode whose samples run from `start` up to `end`. The `agents` samples
 * after it describe its last state: an agent that is still playing there was cut off, so its future has that value.
 * Both the discount and lambda apply once a tick, however many choices are made.
 */
export function estimateAdvantages(
  { rewards, values, isPlaying, advantages, returns, next, ticks }: Experience,
  start: number,
  end: number,
  agents: number,
  { discount, lambda }: Pick<Settings, "discount" | "lambda">,
): void {
  advantages.fill(0, end, end + agents);
  for (let at = end - 1; at >= start; at--) {
    const later = next[at];
    const future = isPlaying[later] === 1 ? values[later] + lambda ** ticks[at] * advantages[later] : 0;
    returns[at] = rewards[at] + discount ** ticks[at] * future;
    advantages[at] = returns[at] - values[at];
  }
}

const LEAST_DEVIATION = 1e-8;

/** Gives the advantages a mean of 0 and a deviation of 1, so that no setting depends on the size of rewards. */
export function standardiseAdvantages({ advantages, order, count }: Experience): void {
  let sum = 0;
  let squares = 0;
  for (let index = 0; index < count; index++) sum += advantages[order[index]];
  const mean = sum / count;
  for (let index = 0; index < count; index++) squares += (advantages[order[index]] - mean) ** 2;
  const deviation = Math.sqrt(squares / count) + LEAST_DEVIATION;
  for (let index = 0; index < count; index++) advantages[order[index]] = (advantages[order[index]] - mean) / deviation;
}
