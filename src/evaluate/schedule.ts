import { onEachWorker, type WorkerPool } from "../core/jobs.js";
import type { Ledger, Owed, Played } from "./ledger.js";

/** Long beside the milliseconds that a remote job costs, and short enough that Ctrl-C or a lost worker wastes little. */
const JOB_SECONDS = 1;
/** A remote core has its next job waiting, so that it never idles while a message travels. */
export const JOBS_A_CORE = 2;
/** Enough to make a trip to another process cheap, and few enough for their envs to stay in the cache. */
export const MOST_SIDE_BY_SIDE = 50;
/** Longer than a remote job, since the first estimate comes from an episode that was played alone. */
const SIDE_BY_SIDE_SECONDS = 3;

interface ScheduleOptions {
  /** No episode starts after it. */
  readonly signal?: AbortSignal;
  /** Called once for each task that is finished or skipped. */
  onProgress?(): void;
  /** Whether some policy gains from getting several episodes at once. */
  readonly interleaves?: boolean;
}

/** How many episodes should follow a job of `count` that took `seconds`. A few quick ones prove little. */
export function nextJobSize(count: number, seconds: number): number {
  return Math.max(1, Math.min(2 * count, Math.floor((count * JOB_SECONDS) / seconds)));
}

/** Likewise for a thread. A policy that hangs or crashes may be hopeless, which is judged episode by episode. */
function sideBySideCount(results: readonly Played[], seconds: number): number {
  if (results.some(({ fault }) => fault !== undefined && fault.kind !== "error")) return 1;
  return Math.max(1, Math.min(MOST_SIDE_BY_SIDE, Math.floor((results.length * SIDE_BY_SIDE_SECONDS) / seconds)));
}

/**
 * Hands the episodes that a ledger is owed to whichever worker is free, in the plan's order, until none is left.
 * Threads get one at a time, unless a policy interleaves. Remote workers get several. Jobs shrink towards the end, so that
 * all finish together.
 */
export async function playOwed(
  ledger: Ledger,
  pool: WorkerPool<readonly Owed[], Played[]>,
  { signal, onProgress, interleaves }: ScheduleOptions = {},
): Promise<void> {
  const depth = pool.isRemote ? JOBS_A_CORE : 1;
  const finished = new Set<number>();
  /** Tasks to look at, the next one last. */
  let stack: number[] = [];
  let jobSize = 1;
  /** Episodes that threads are playing. Their share counts too, since a small job is a slow one there. */
  let inHand = 0;

  function take(): Owed[] {
    const count = Math.min(jobSize, Math.ceil((stack.length + (pool.isRemote ? 0 : inHand)) / (pool.size * depth)));
    const job: Owed[] = [];
    while (job.length < count && !signal?.aborted) {
      const at = stack.pop();
      if (at === undefined) break;
      const owed = ledger.owed(at);
      if (owed !== undefined) job.push(owed);
      else if (finished.size < finished.add(at).size) onProgress?.();
    }
    return job;
  }

  async function work(worker: number): Promise<void> {
    for (let job = take(); job.length > 0; job = take()) {
      const start = performance.now();
      inHand += job.length;
      const results = await pool.run(worker, job);
      inHand -= job.length;
      for (const [at, played] of results.entries()) ledger.add(job[at], played);
      // A job waits behind the others of its core.
      const seconds = (performance.now() - start) / 1000 / depth;
      if (pool.isRemote) jobSize = nextJobSize(job.length, seconds);
      else if (interleaves) jobSize = sideBySideCount(results, seconds);
      stack.push(...job.map(({ at }) => at).reverse());
    }
  }

  // A late result can show a policy to be hopeless, and tasks that looked finished then owe a walkover.
  while (!signal?.aborted) {
    stack = ledger.unfinished().reverse();
    if (stack.length === 0) return;
    await onEachWorker(pool.size, depth, work);
  }
}
