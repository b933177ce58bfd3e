import { oneAtATime, type WorkerPool } from "../../core/jobs.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { resolvePolicy } from "../../runtime/policy-spec.js";
import type { Algorithm, Experiment } from "../algorithm.js";
import { playerStarter, type StartPlayers } from "../opponents/players.js";
import { MOST_PAST_SELVES } from "../opponents/settings.js";

/** Opponents are the game's built-in policies. */
export function localPlayers({ game }: Experiment, teacher?: PolicyDefinition): StartPlayers {
  const lineupOf = (spec: string | undefined, size: number): PolicyDefinition[] =>
    Array(size).fill(spec === undefined ? teacher : resolvePolicy(game, spec));
  return playerStarter(game, { lineupOf }, MOST_PAST_SELVES);
}

/** A pool without threads. It copies jobs and results, as threads would. */
export function localPool<Settings, Job, Result>(
  algorithm: Pick<Algorithm<Settings, unknown, Job, Result>, "createWorker">,
  experiment: Experiment,
  settings: Settings,
  size = 1,
  teacher?: PolicyDefinition,
): WorkerPool<Job, Result> {
  const workers = Array.from({ length: size }, () => {
    const work = algorithm.createWorker(experiment, settings, localPlayers(experiment, teacher));
    return oneAtATime(async (job: Job) => structuredClone(await work(job)));
  });
  return { size, run: (worker, job) => workers[worker](structuredClone(job)) };
}
