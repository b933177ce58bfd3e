import type { Game } from "../../core/game.js";
import { type Baseline, type BaselineScores, fromMillionths, type Suite } from "../../core/suite.js";
import type { BaselineResult } from "../results.js";
import { type Scores, scoreOver } from "./scores.js";

export interface ScoredBaseline extends Baseline {
  readonly scores: Scores;
}

/** `seeds` is by case. A new baseline is left out until the command has played it and its scores are stored. */
export function scoredBaselines(
  { baselines, cases }: Suite,
  stored: BaselineScores,
  seeds = cases.map((each) => each.seeds),
): ScoredBaseline[] {
  const published = (baselines?.policies ?? []).filter(({ spec }) => cases.every(({ name }) => stored[spec]?.[name]));
  return published.map((baseline) => ({
    ...baseline,
    scores: cases.map((each, at) =>
      seeds[at].map((seed) => fromMillionths(stored[baseline.spec][each.name][each.seeds.indexOf(seed)])),
    ),
  }));
}

export function baselineResult({ policies }: Game, { spec, about, scores }: ScoredBaseline): BaselineResult {
  const readsState = policies.some((policy) => policy.name === spec && policy.readsState);
  return { spec, about, readsState, score: scoreOver(scores) };
}
