/** Workers that do jobs, be they threads, a cluster's cores or plain functions. Jobs and results are copied. */
export interface WorkerPool<Job, Result> {
  readonly size: number;
  /** Whether each job costs a trip over a network. */
  readonly isRemote?: boolean;
  /** Of a remote pool: threads on this machine, for jobs that build on what their worker did before. */
  readonly local?: WorkerPool<Job, Result>;
  /** A worker does its jobs in the order in which they were given. */
  run(worker: number, job: Job): Promise<Result>;
}

/** Runs `work` for each worker, `depth` times over, so that a worker's next job can wait for it. */
export async function onEachWorker(
  size: number,
  depth: number,
  work: (worker: number) => Promise<void>,
): Promise<void> {
  await Promise.all(Array.from({ length: size * depth }, (_, lane) => work(lane % size)));
}

/** Gives each job to the next worker that is free. The results are in the jobs' order. */
export async function runAll<Job, Result>(
  pool: WorkerPool<Job, Result>,
  jobs: readonly Job[],
  depth = 1,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  await onEachWorker(pool.size, depth, async (worker) => {
    for (let at = next++; at < jobs.length; at = next++) results[at] = await pool.run(worker, jobs[at]);
  });
  return results;
}

/** The same function, whose every call waits until the one before it has ended. */
export function oneAtATime<Job, Result>(work: (job: Job) => Result | Promise<Result>): (job: Job) => Promise<Result> {
  let idle: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = idle.then(() => work(job));
    idle = result.catch(() => undefined);
    return result;
  };
}

/** Waits for them all, and rejects as the first in the list does, whichever fails sooner. */
export async function inOrder(pending: readonly Promise<unknown>[], onWait?: (at: number) => void): Promise<void> {
  for (const promise of pending) promise.catch(() => undefined);
  for (const [at, promise] of pending.entries()) {
    onWait?.(at);
    await promise;
  }
}
