import type { Game, GameConfig } from "../../core/game.js";
import type { AlgorithmName } from "../../core/training.js";
import type { TrainedPolicy } from "../../networks/trained-policy.js";
import type { RoundReport, Scenario } from "../algorithm.js";
import type { Standings } from "../opponents/standings.js";

/** What a line of metrics.jsonl says of one round. */
export interface MetricsLine extends RoundReport {
  readonly round: number;
  /** Since the start of the run, resumes included. */
  readonly seconds: number;
  readonly totalSteps: number;
  /** That of the round's best candidate. */
  readonly validation?: Validation;
}

export interface Validation {
  /** The mean of `exams`. */
  readonly score: number;
  /** The mean score on each exam. */
  readonly exams: readonly number[];
  /** In a run against rivals, on the Elo scale. */
  readonly rating?: number;
}

/** More exams than this are too many to read. */
const MOST_SHOWN_EXAMS = 8;

/** The indexes of the exams to show: all of them or, of too many, those with the lowest scores. */
export function shownExams(scores: readonly number[]): number[] {
  const lowestFirst = [...scores.keys()].sort((a, b) => scores[a] - scores[b]);
  return lowestFirst.slice(0, MOST_SHOWN_EXAMS).sort((a, b) => a - b);
}

export interface Best {
  readonly round: number;
  readonly score: number;
  readonly policy: TrainedPolicy;
}

/** All that a report tells of a run. */
export interface RunRecord {
  readonly game: Game;
  readonly config: GameConfig;
  readonly scenarios?: readonly Scenario[];
  readonly algorithm: AlgorithmName;
  readonly seed: number;
  readonly imitate: string | null;
  readonly selfPlay?: boolean;
  readonly opponents?: readonly string[];
  readonly standings?: Standings;
  readonly settings: Readonly<Record<string, unknown>>;
  /** A short name for each exam, such as "difficulty=hard". */
  readonly exams: readonly string[];
  readonly metrics: readonly MetricsLine[];
  /** The scores of scripted policies, on the same exams and validation seeds. */
  readonly baselines: Readonly<Record<string, number>>;
  readonly best: Best | undefined;
}
