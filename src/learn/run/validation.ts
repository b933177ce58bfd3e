import { isPlainObject } from "../../core/config.js";
import { runAll, type WorkerPool } from "../../core/jobs.js";
import { mean } from "../../core/lists.js";
import { valueText } from "../../core/reference.js";
import { type TrainedPolicy, trainedPolicy } from "../../networks/trained-policy.js";
import { type Env, make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import type { PolicyChoice } from "../../runtime/policy-spec.js";
import type { Experiment } from "../algorithm.js";
import { validationConfigsOf } from "../curriculum.js";
import { validationSeedGroups } from "../seeds.js";
import type { Validation } from "./record.js";

/** A built-in policy's name, or a network with a name that no other network of the run has. */
export interface Candidate {
  readonly name: string;
  readonly policy?: TrainedPolicy;
}

/** Some episodes under one validation config. Its result is the score of each. */
export interface ValidationJob {
  readonly candidate: Candidate;
  /** An index of the validation configs. */
  readonly config: number;
  readonly seeds: readonly number[];
}

function settingsIn(keys: unknown, path: readonly string[] = []): string[] {
  if (keys === null) return [];
  if (!isPlainObject(keys)) return [`${path.join(".")}=${valueText(keys)}`];
  return Object.entries(keys).flatMap(([key, inner]) => settingsIn(inner, [...path, key]));
}

export function validationNames({ game, config, opposition }: Experiment): string[] {
  if (opposition !== undefined) return opposition.opponents.length > 0 ? [...opposition.opponents] : ["past selves"];
  return (game.training?.exams?.(config) ?? [{}]).map((keys) => settingsIn(keys).join(" ") || "the run's config");
}

export function createValidator(experiment: Experiment): (job: ValidationJob) => Promise<number[]> {
  const { game } = experiment;
  const configs = validationConfigsOf(experiment);
  const envs: Env[] = [];
  // Jobs come candidate by candidate, so keeping the last one compiles each network once.
  let last: { readonly name: string; readonly policy: PolicyChoice } | undefined;
  return async ({ candidate: { name, policy }, config, seeds }) => {
    if (last?.name !== name) last = { name, policy: policy ? trainedPolicy(game, name, "A candidate.", policy) : name };
    envs[config] ??= make(game, configs[config]);
    const scores: number[] = [];
    for (const seed of seeds)
      scores.push((await new Episode(envs[config], { policy: last.policy, seed }).play()).score);
    return scores;
  };
}

/** Every candidate plays every config on the same seeds. Scores add up in seed order, whichever worker played them. */
export async function validate(
  experiment: Experiment,
  seedCount: number,
  pool: WorkerPool<ValidationJob, number[]>,
  candidates: readonly Candidate[],
): Promise<Validation[]> {
  const indexes = [...validationConfigsOf(experiment).keys()];
  const groups = validationSeedGroups(seedCount);
  const jobs = candidates.flatMap((candidate) =>
    indexes.flatMap((config) => groups.map((seeds) => ({ candidate, config, seeds }))),
  );
  const scores = await runAll(pool, jobs);
  return candidates.map((candidate) => {
    const means = indexes.map((config) =>
      mean(scores.filter((_, at) => jobs[at].candidate === candidate && jobs[at].config === config).flat()),
    );
    return { score: mean(means), exams: means };
  });
}
