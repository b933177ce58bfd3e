// Plays episodes on workers, so that a policy which hangs, exits or runs out of memory fails only its own.
import type { WorkerPool } from "../../core/jobs.js";
import { type Loaded, stateReadersIn } from "../../evaluate/episode-player.js";
import { Ledger, type Owed, type Played } from "../../evaluate/ledger.js";
import type { Plan } from "../../evaluate/plan.js";
import { sampleOf } from "../../evaluate/sample.js";
import { playOwed } from "../../evaluate/schedule.js";
import { alone, type Team, teamsIn } from "../../evaluate/seating.js";
import type { Env } from "../../runtime/env.js";
import { type EpisodeResult, PolicyError } from "../../runtime/policy-runner.js";
import { ModelError } from "../llm/model-error.js";
import { stopsRun } from "../policies/fault.js";
import { modelsIn } from "../policies/policy-loader.js";
import { ProcessError } from "../policies/processes/process-error.js";
import { ClusterError } from "./cluster/cluster.js";
import type { EpisodeSetup } from "./messages.js";
import { Pool, type Workplace } from "./pool.js";
import { Worker } from "./worker.js";

export interface PlayOptions extends Pick<EpisodeSetup, "timeout" | "isUsualTimeout" | "keeps" | "callables"> {
  /** Stops the work, and keeps what is finished. */
  readonly signal: AbortSignal;
  onLoaded(teams: readonly Loaded[]): void;
}

export interface PlayedPlan {
  readonly ledger: Ledger;
  readonly stateReaders: Set<string>;
  /** The error that left episodes unplayed. */
  readonly loss?: Error;
}

/** The most calls that the teams' language models may have in flight, which is 0 without any. */
async function concurrencyOf({ game }: Plan, teams: readonly Team[]): Promise<number> {
  const specs = teams.flatMap(({ spec, size }) => modelsIn(game, spec, size));
  if (specs.length === 0) return 0;
  const { paramsOf } = await import("../llm/params.js");
  return Math.max(...specs.map((spec) => paramsOf(spec).concurrency));
}

/** Keeps from the ledger an episode whose model could be asked no more, and aborts `halt` with the reason. */
function haltingFor(
  pool: Pool<readonly Owed[], Played[]>,
  halt: AbortController,
): WorkerPool<readonly Owed[], Played[]> {
  async function run(worker: number, job: readonly Owed[]): Promise<Played[]> {
    const played = await pool.run(worker, job);
    const at = played.findIndex(({ fault }) => stopsRun(fault));
    if (at < 0) return played;
    const { fault, result } = played[at];
    halt.abort(new ModelError(`The policy "${result.policies[fault?.agent ?? 0]}" cannot go on: ${fault?.reason}`));
    return played.slice(0, at);
  }
  return { size: pool.size, isRemote: pool.isRemote, run };
}

/** A spec that cannot be loaded is refused before any is played. */
export async function playPlan(
  plan: Plan,
  workplace: Workplace,
  { signal, onLoaded, onProgress, ...setup }: PlayOptions & { onProgress(): void },
): Promise<PlayedPlan> {
  const configs = plan.scenarios.map(({ config }) => config);
  const teams = teamsIn(plan.tasks.map(({ lineup }) => lineup));
  const keeps = { ...setup.keeps, replay: setup.keeps.replay || plan.keepsReplays };
  const pool = new Pool<readonly Owed[], Played[]>(
    { kind: "episodes", game: plan.game.name, configs, teams, ...setup, keeps },
    typeof workplace === "number" ? Math.min(workplace, plan.tasks.length) : workplace,
  );
  const ledger = new Ledger(plan);
  let stateReaders = new Set<string>();
  // After it no episode starts, and those in hand play on.
  const halt = new AbortController();
  if (signal.aborted) halt.abort();
  signal.addEventListener("abort", () => {
    halt.abort();
    void pool.close();
  });
  try {
    const loaded = await pool.start();
    stateReaders = stateReadersIn(loaded);
    onLoaded(loaded);
    // A thread with a model only waits, so there is one for each call. A Python caller can serve just one.
    if (setup.callables === undefined || "file" in setup.callables)
      pool.growTo(Math.min(await concurrencyOf(plan, teams), plan.tasks.length));
    const interleaves = loaded.some((team) => team.interleaves);
    await playOwed(ledger, haltingFor(pool, halt), { signal: halt.signal, onProgress, interleaves });
  } catch (error) {
    // Until every lineup has played once there are no results to lose, and a policy that cannot play is simply refused.
    const isRefusal = !(error instanceof ClusterError) && sampleOf(plan, ledger.rows()).clusters.length === 0;
    if (!signal.aborted && isRefusal) throw error;
    if (!signal.aborted) return { ledger, stateReaders, loss: error as Error };
  } finally {
    await pool.close();
  }
  return { ledger, stateReaders, ...(halt.signal.reason instanceof ModelError && { loss: halt.signal.reason }) };
}

/** Like `runEpisode`, with the env's config and seed. A stop ends the episode where it is, with the result so far. */
export async function playGuarded(
  env: Env,
  spec: string,
  { signal, onLoaded, ...setup }: PlayOptions,
): Promise<EpisodeResult> {
  const lineup = alone(spec, env.agentCount);
  const configs = [{ ...env.config }];
  const worker = new Worker({
    kind: "episodes",
    game: env.game.name,
    configs,
    teams: teamsIn([lineup]),
    ...setup,
  });
  signal.addEventListener("abort", () => worker.interrupt());
  try {
    await worker.load().then(onLoaded, (error) => {
      if (!signal.aborted) throw error;
    });
    const [{ result, fault }] = (await worker.run([{ scenario: 0, seed: env.seed, lineup }])) as Played[];
    if (fault && !signal.aborted)
      throw new PolicyError(
        result.policies[fault.agent],
        result,
        new ProcessError(fault.reason, fault.kind, fault.traceback),
        fault.agent,
      );
    return result;
  } finally {
    await worker.close();
  }
}
