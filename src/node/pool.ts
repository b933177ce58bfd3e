import { Ledger } from "../evaluate/ledger.js";
import type { Plan } from "../evaluate/plan.js";
import { GuardedWorker } from "./worker-guard.js";

interface PoolOptions {
  readonly workers: number;
  /** Seconds for one step of a policy. */
  readonly timeout?: number;
  /** Whether to keep what a report needs. */
  readonly report: boolean;
  /** Stops the work, and keeps the finished episodes. */
  readonly signal: AbortSignal;
  /** Called once for each episode that is finished or skipped. */
  onProgress(): void;
}

/** Loads every spec for every size of team, and returns those that read the state. */
async function loadAll({ tasks }: Plan, worker: GuardedWorker): Promise<Set<string>> {
  const stateReaders = new Set<string>();
  for (const { sides, seats } of new Set(tasks.map(({ lineup }) => lineup))) {
    for (const spec of sides) if (await worker.load(spec, seats.length)) stateReaders.add(spec);
  }
  return stateReaders;
}

/** Plays a plan's episodes across threads. A spec that cannot be loaded is refused before any is played. */
export async function playPlan(
  plan: Plan,
  { workers, timeout, report, signal, onProgress }: PoolOptions,
): Promise<{ ledger: Ledger; stateReaders: ReadonlySet<string> }> {
  const setup = {
    game: plan.game.name,
    configs: plan.venues.map(({ config }) => config),
    record: report,
    track: report,
  };
  const pool = Array.from({ length: Math.min(workers, plan.tasks.length) }, () => new GuardedWorker(setup, timeout));
  const ledger = new Ledger(plan);
  let stateReaders = new Set<string>();
  let next = 0;

  async function work(worker: GuardedWorker): Promise<void> {
    while (next < plan.tasks.length) {
      const at = next++;
      const { venue, lineup, seed } = plan.tasks[at];
      if (!ledger.isSkipped(at)) ledger.add(at, await worker.play(venue, lineup, seed));
      onProgress();
    }
  }

  async function close(): Promise<void> {
    next = plan.tasks.length;
    await Promise.all(pool.map((worker) => worker.close()));
  }

  signal.addEventListener("abort", close);
  try {
    [stateReaders] = await Promise.all(pool.map((worker) => loadAll(plan, worker)));
    await Promise.all(pool.map(work));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", close);
    await close();
  }
  return { ledger, stateReaders };
}
