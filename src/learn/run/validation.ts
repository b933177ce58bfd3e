import { isPlainObject } from "../../core/config.js";
import { runAll, type WorkerPool } from "../../core/jobs.js";
import { mean } from "../../core/lists.js";
import { valueText } from "../../core/reference.js";
import { type TrainedPolicy, trainedPolicy } from "../../networks/trained-policy.js";
import { type Env, make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import type { PolicyChoice } from "../../runtime/policy-spec.js";
import type { Experiment } from "../algorithm.js";
import { examsOf } from "../curriculum.js";
import { recent } from "../recent.js";
import { scenarioCount } from "../scenarios.js";
import { VALIDATION_JOBS, validationSeedGroups } from "../seeds.js";
import type { Validation } from "./record.js";

/** A built-in policy's name, or a network with a name that no other network of the run has. */
export interface Candidate {
  readonly name: string;
  readonly policy?: TrainedPolicy;
}

/** Some episodes under one validation config. Its result is the score of each. */
export interface ValidationJob {
  readonly candidate: Candidate;
  /** An index of the exams. */
  readonly config: number;
  readonly seeds: readonly number[];
}

function settingsIn(keys: unknown, path: readonly string[] = []): string[] {
  if (keys === null) return [];
  if (!isPlainObject(keys)) return [`${path.join(".")}=${valueText(keys)}`];
  return Object.entries(keys).flatMap(([key, inner]) => settingsIn(inner, [...path, key]));
}

export function validationNames(experiment: Experiment): string[] {
  const { opposition, scenarios } = experiment;
  if (opposition !== undefined) return opposition.opponents.length > 0 ? [...opposition.opponents] : ["past selves"];
  return examsOf(experiment).map(
    ({ scenario, keys }) =>
      [...(scenarios ? [scenarios[scenario].name] : []), ...settingsIn(keys)].join(" ") || "the run's config",
  );
}

/** The scenarios share the validation seeds, so that many of them take little longer than one. */
export function seedsPerScenario(validationSeeds: number, run: Pick<Experiment, "scenarios">): number {
  return Math.ceil(validationSeeds / scenarioCount(run));
}

export function createValidator(experiment: Experiment): (job: ValidationJob) => Promise<number[]> {
  const { game } = experiment;
  const exams = examsOf(experiment);
  const envs = recent<Env>();
  // Jobs come candidate by candidate, so keeping the last one compiles each network once.
  let last: { readonly name: string; readonly policy: PolicyChoice } | undefined;
  return async ({ candidate: { name, policy }, config, seeds }) => {
    if (last?.name !== name) last = { name, policy: policy ? trainedPolicy(game, name, "A candidate.", policy) : name };
    const env = envs(config, () => make(game, exams[config].config));
    const scores: number[] = [];
    for (const seed of seeds) scores.push((await new Episode(env, { policy: last.policy, seed }).play()).score);
    return scores;
  };
}

/** Every candidate plays every exam on the same seeds. Scores add up in seed order, whichever worker played them. */
export async function validate(
  experiment: Experiment,
  seedCount: number,
  pool: WorkerPool<ValidationJob, number[]>,
  candidates: readonly Candidate[],
): Promise<Validation[]> {
  const count = seedsPerScenario(seedCount, experiment);
  const groupCount = Math.ceil(VALIDATION_JOBS / scenarioCount(experiment));
  const groups = examsOf(experiment).map(({ scenario }) => validationSeedGroups(count, groupCount, scenario * count));
  const jobs = candidates.flatMap((candidate) =>
    groups.flatMap((ofExam, config) => ofExam.map((seeds) => ({ candidate, config, seeds }))),
  );
  const scores = await runAll(pool, jobs);
  return candidates.map(() => {
    const means = groups.map(({ length }) => mean(scores.splice(0, length).flat()));
    return { score: mean(means), exams: means };
  });
}
