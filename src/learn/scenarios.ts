import { within } from "../core/errors.js";
import type { Experiment } from "./algorithm.js";

export const MOST_SCENARIOS = 1000;

export function scenarioCount({ scenarios }: Pick<Experiment, "scenarios">): number {
  return scenarios?.length ?? 1;
}

/** Runs `work` on the experiment that each scenario would be alone, and names the scenario in any refusal. */
export function forEachScenario<Result>(
  { scenarios, ...experiment }: Experiment,
  work: (alone: Experiment, name?: string) => Result,
): Result[] {
  if (scenarios === undefined) return [work(experiment)];
  return scenarios.map(({ name, config }) => within(name, () => work({ ...experiment, config }, name)));
}
