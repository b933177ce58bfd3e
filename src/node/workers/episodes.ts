// Plays episodes on workers, so that a policy which hangs, exits or runs out of memory fails only its own.
import { type Loaded, stateReadersIn } from "../../evaluate/episode-player.js";
import { Ledger, type Owed, type Played } from "../../evaluate/ledger.js";
import type { Plan } from "../../evaluate/plan.js";
import { sampleOf } from "../../evaluate/sample.js";
import { playOwed } from "../../evaluate/schedule.js";
import { alone, teamsIn } from "../../evaluate/seating.js";
import type { Env } from "../../runtime/env.js";
import { type EpisodeResult, PolicyError } from "../../runtime/policy-runner.js";
import { ProcessError } from "../policies/processes/process-error.js";
import { ClusterError } from "./cluster/cluster.js";
import type { EpisodeSetup } from "./messages.js";
import { Pool, type Workplace } from "./pool.js";
import { Worker } from "./worker.js";

export interface PlayOptions extends Pick<EpisodeSetup, "timeout" | "keeps" | "callables"> {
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

/** A spec that cannot be loaded is refused before any is played. */
export async function playPlan(
  plan: Plan,
  workplace: Workplace,
  { signal, onLoaded, onProgress, ...setup }: PlayOptions & { onProgress(): void },
): Promise<PlayedPlan> {
  const configs = plan.scenarios.map(({ config }) => config);
  const teams = teamsIn(plan.tasks.map(({ lineup }) => lineup));
  const pool = new Pool<readonly Owed[], Played[]>(
    { kind: "episodes", game: plan.game.name, configs, teams, ...setup },
    typeof workplace === "number" ? Math.min(workplace, plan.tasks.length) : workplace,
  );
  const ledger = new Ledger(plan);
  let stateReaders = new Set<string>();
  signal.addEventListener("abort", () => pool.close());
  try {
    const loaded = await pool.start();
    stateReaders = stateReadersIn(loaded);
    onLoaded(loaded);
    await playOwed(ledger, pool, { signal, onProgress, interleaves: loaded.some((team) => team.interleaves) });
  } catch (error) {
    // Until every lineup has played once there are no results to lose, and a policy that cannot play is simply refused.
    const isRefusal = !(error instanceof ClusterError) && sampleOf(plan, ledger.rows()).clusters.length === 0;
    if (!signal.aborted && isRefusal) throw error;
    if (!signal.aborted) return { ledger, stateReaders, loss: error as Error };
  } finally {
    await pool.close();
  }
  return { ledger, stateReaders };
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
