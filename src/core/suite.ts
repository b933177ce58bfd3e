import type { ConfigInput } from "./game.js";

/** A million seeds from here on are kept for suites. Validation starts at 2^30, and training at 2^31. */
export const FIRST_SUITE_SEED = 1_000_000_000;
const SEEDS_A_BLOCK = 1000;

/** One config on fixed seeds. */
export interface SuiteCase {
  /** Lower case, with hyphens. No two cases of a suite share one. */
  readonly name: string;
  readonly about: string;
  readonly config: ConfigInput;
  /** No two cases of a suite share a seed, so that all its episodes are independent. */
  readonly seeds: readonly number[];
  /** A built-in policy that plays the last `count` agents. The policy that is measured plays the rest. */
  readonly others?: { readonly spec: string; readonly count: number };
}

/** A built-in policy whose scores on a suite are published. */
export interface Baseline {
  readonly spec: string;
  /** What kind of policy it is, and any help that it had in learning. */
  readonly about: string;
}

/** By baseline and then by case: the score on each seed, in millionths. */
export type BaselineScores = Readonly<Record<string, Readonly<Record<string, readonly number[]>>>>;

export interface SuiteTitle {
  /** Without the version. */
  readonly name: string;
  readonly version: number;
  /** Another name that users may give. */
  readonly alias?: string;
  readonly about: string;
}

/** A fixed set of cases. Once it is released, any change to what it plays makes a new version beside it. */
export interface Suite extends SuiteTitle {
  readonly cases: readonly SuiteCase[];
  readonly baselines?: { readonly policies: readonly Baseline[]; load(): Promise<BaselineScores> };
}

/** The name to cite, such as `standard-v1`. */
export function versionedName({ name, version }: SuiteTitle): string {
  return `${name}-v${version}`;
}

export function toMillionths(score: number): number {
  return Math.round(score * 1e6);
}

export function fromMillionths(stored: number): number {
  return stored / 1e6;
}

/** The first `count` seeds of a block. Each case of a game takes a block of its own, from 0 to 999. */
export function suiteSeeds(block: number, count: number): number[] {
  return Array.from({ length: count }, (_, at) => FIRST_SUITE_SEED + block * SEEDS_A_BLOCK + at);
}
