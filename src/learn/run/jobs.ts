import type { WorkerPool } from "../../core/jobs.js";
import { findAlgorithm } from "../algorithms.js";
import { type Cast, playerStarter } from "../opponents/players.js";
import { createMatchPlayer, type MatchJob } from "../opponents/validation.js";
import { experimentOf, lastConfigsOf, opponentSettingsOf, type RunPlan } from "./plan.js";
import { createValidator, type ValidationJob } from "./validation.js";

/** What the workers of a run do: the algorithm's jobs, and the validations between them. */
export type RunJob =
  { readonly training: unknown } | { readonly validation: ValidationJob } | { readonly match: MatchJob };

export function createRunWorker(plan: RunPlan, cast: Cast): (job: RunJob) => unknown {
  const experiment = experimentOf(plan);
  const algorithm = findAlgorithm(plan.algorithm);
  const startPlayers = playerStarter(experiment.game, cast, opponentSettingsOf(plan).pastSelves);
  const train = algorithm.createWorker(experiment, plan.settings, startPlayers);
  const validate = createValidator(experiment);
  const configs = experiment.opposition ? lastConfigsOf(plan) : [];
  const match = createMatchPlayer(experiment, configs, startPlayers);
  return (job) => {
    if ("training" in job) return train(job.training);
    return "match" in job ? match(job.match) : validate(job.validation);
  };
}

/** The same workers, for one kind of job. */
export function poolFor<Job, Result>(
  pool: WorkerPool<RunJob, unknown>,
  wrap: (job: Job) => RunJob,
): WorkerPool<Job, Result> {
  return {
    size: pool.size,
    local: pool.local && poolFor(pool.local, wrap),
    run: (worker, job) => pool.run(worker, wrap(job)) as Promise<Result>,
  };
}
