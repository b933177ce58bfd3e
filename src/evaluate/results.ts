import type { DrillTitle } from "../core/drills.js";
import type { ConfigInput } from "../core/game.js";
import type { Baseline, SuiteCase } from "../core/suite.js";
import type { PolicyUsage } from "../runtime/usage.js";
import type { Track } from "./report/tracker.js";

export const EVALUATION_FORMAT = "marchland-evaluation";
export const EVALUATION_VERSION = 1;

/** An estimate with its 95% interval. */
export interface Interval {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export interface Failure {
  /** `error`: it threw or gave nonsense. `crash`: its thread or process died. `skipped`: not played, as it always hung or crashed. */
  readonly kind: "error" | "timeout" | "crash" | "skipped";
  /** The spec that is to blame. */
  readonly policy: string;
  readonly step: number;
  /** Whole sentences that name the policy, the seed and the step. */
  readonly message: string;
  /** Where in its own code it was, in its language's own form. For a program, the last that it printed. */
  readonly traceback?: string;
  /** The file that holds its replay, if one was saved. */
  readonly replay?: string;
}

export interface EpisodeRow {
  /** `solo`: a policy alone. `team`: the untouched team. `replacement`: a policy in that team. `match`: two rivals. */
  readonly kind: "solo" | "team" | "replacement" | "match";
  /** Whose score this is: an index of `Evaluation.policies`, or null for the untouched team. */
  readonly policy: number | null;
  readonly spec: string;
  /** In a match, the rival's index. */
  readonly opponent?: number;
  /** In a match, the rival's score: 1 - `score`, unless both failed. */
  readonly opponentScore?: number;
  /** Who played, in words: `marshal`, `2 of mine.ts in smart` or `hard v easy`. */
  readonly lineup: string;
  /** The map's file, or null for a generated one. */
  readonly map: string | null;
  /** In a suite, the name of the case. */
  readonly case?: string;
  /** In a drill, what the policy did, in words. Its `score` is then 1 if the attempt passed, and otherwise 0. */
  readonly happened?: string;
  readonly seed: number;
  /** From 0 to 1. A policy that fails scores 0. */
  readonly score: number;
  readonly steps: number;
  /** Null if it was skipped. */
  readonly hash: string | null;
  readonly failure?: Failure;
  /** After a failure in a match, the other policy plays the seed against idle seats. This is how it failed there. */
  readonly rivalFailure?: Failure;
  /** For each policy that played in text, but the rival's in a match. A game against idle seats after a failure counts too. */
  readonly usage?: readonly PolicyUsage[];
  readonly opponentUsage?: readonly PolicyUsage[];
  /** Only while a report is made. */
  readonly track?: Track;
}

export function failuresOf({ failure, rivalFailure }: EpisodeRow): Failure[] {
  return [failure, rivalFailure].filter((each) => each !== undefined);
}

export interface PolicyResult {
  readonly spec: string;
  readonly readsState: boolean;
  /** The episodes behind `score`, the failed ones included. */
  readonly episodes: number;
  readonly failed: number;
  readonly score: Interval;
}

/** The usage of a policy that played in text, over all the episodes in which it answered. */
export interface PolicyTotals extends PolicyUsage {
  readonly episodes: number;
}

/** A difference of scores on the same maps and seeds. */
export interface Gap extends Interval {
  /** The chance of so large a gap between equals, corrected for the number of gaps in its list. */
  readonly p: number;
  readonly real: boolean;
  /** What to conclude, in words. */
  readonly verdict: string;
}

/** The score of `first` minus that of `second`, both specs. */
export interface Difference extends Gap {
  readonly first: string;
  readonly second: string;
}

export interface Replacement {
  readonly spec: string;
  /** How many of the team's last agents it plays. */
  readonly replaced: number;
  readonly failed: number;
  readonly score: Interval;
  /** `score` minus the untouched team's. */
  readonly value: Gap;
}

export interface TeamResult extends PolicyResult {
  readonly replacements: readonly Replacement[];
}

export interface RoundRobin {
  /** `table[row][column]` is one policy's mean score against another, in the order of `policies`. Null against itself. */
  readonly table: readonly (readonly (number | null)[])[];
  /** Bradley-Terry strengths on the Elo scale, around 1500, in the order of `policies`. */
  readonly ratings: readonly { readonly spec: string; readonly rating: Interval }[];
}

export interface BaselineResult extends Baseline {
  readonly readsState: boolean;
  /** From its published scores, on the seeds that the policies finished. */
  readonly score: Interval;
}

export interface CaseResult extends SuiteCase {
  readonly policies: readonly Omit<PolicyResult, "readsState">[];
  readonly baselines: readonly Pick<BaselineResult, "spec" | "score">[];
  /** Each policy minus each baseline. */
  readonly differences: readonly Difference[];
}

export interface SuiteResult {
  /** With its version, such as `standard-v1`. */
  readonly name: string;
  /** False unless every episode was finished. */
  readonly citable: boolean;
  readonly baselines: readonly BaselineResult[];
  /** Each policy minus each baseline. */
  readonly differences: readonly Difference[];
  readonly cases: readonly CaseResult[];
}

/** How one policy did at one drill. */
export interface DrillOutcome {
  readonly spec: string;
  /**
   * `unclear`: it won the game by other means too often to show the ability or its lack.
   * `unfinished`: the evaluation was stopped before the verdict was sure.
   */
  readonly verdict: "pass" | "fail" | "unclear" | "unfinished";
  /** Of its finished attempts. */
  readonly passed: number;
  readonly attempts: number;
  /** Whether it fails only through errors, hangs or crashes, which say nothing of the ability. */
  readonly brokeDown?: true;
  /** After `fail` or `unclear`: what it did in one attempt that shows why, and the file with that attempt's replay. */
  readonly happened?: string;
  readonly replay?: string;
}

export interface DrillResult extends DrillTitle {
  readonly policies: readonly DrillOutcome[];
}

export interface DrillsResult {
  /** With its version, such as `drills-v1`. */
  readonly name: string;
  /** From basic to advanced. */
  readonly results: readonly DrillResult[];
}

/** A whole evaluation as plain JSON data. docs/reference/evaluation.md describes it. */
export interface Evaluation {
  readonly format: typeof EVALUATION_FORMAT;
  readonly version: number;
  readonly game: string;
  readonly rulesVersion: number;
  /** The keys that were given, without the map. */
  readonly config: ConfigInput;
  /** Files. It is empty if maps were generated from the seeds. */
  readonly maps: readonly string[];
  readonly seeds: readonly number[];
  /** How many episodes were asked for. */
  readonly planned: number;
  /** If so, the statistics cover only the maps and seeds that every lineup finished. */
  readonly interrupted: boolean;
  /** How the intervals and verdicts were found, in words. */
  readonly method: string;
  readonly policies: readonly PolicyResult[];
  readonly differences: readonly Difference[];
  readonly team?: TeamResult;
  readonly roundRobin?: RoundRobin;
  /** With it, each score outside its `cases` is the mean of the cases' scores. */
  readonly suite?: SuiteResult;
  /** With it, a policy's score is the share of its attempts that passed. */
  readonly drills?: DrillsResult;
  /** Present if any policy played in text. A mixed team's members are listed apart. */
  readonly usage?: readonly PolicyTotals[];
  /** Every finished episode: seed by seed, then map by map, then lineup by lineup. */
  readonly episodes: readonly EpisodeRow[];
}
