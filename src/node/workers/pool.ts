import { availableParallelism } from "node:os";
import { InputError, wholeNumber } from "../../core/errors.js";
import { oneAtATime, type WorkerPool } from "../../core/jobs.js";
import type { EpisodeJob, Loaded } from "../../evaluate/episode-player.js";
import { findGame } from "../../games/registry.js";
import { entrantOf } from "../policies/entrants/settings.js";
import { namesModel } from "../policies/policy-loader.js";
import { Cluster, type ClusterOptions } from "./cluster/cluster.js";
import type { WorkerSetup } from "./messages.js";
import { Worker } from "./worker.js";

/** A number of threads, or a cluster. */
export type Workplace = number | ClusterOptions;

const MOST_WORKERS = 256;
const MOST_CLUSTER_WORKERS = 10_000;

function threadCount(): number {
  return Math.min(availableParallelism(), MOST_WORKERS);
}

/** The cluster that `--cluster` names, or else threads: one for each core, unless `--workers` says how many. */
export function workplaceOf(
  { cluster, workers }: { cluster?: string; workers?: number },
  option = "--workers",
): Workplace {
  if (workers !== undefined)
    wholeNumber(option, workers, 1, cluster === undefined ? MOST_WORKERS : MOST_CLUSTER_WORKERS);
  if (cluster !== undefined) return { address: cluster.trim(), workers };
  return workers ?? threadCount();
}

/** The workers of `run`, `eval` and `train`. Even a lone one has a thread, so that it can be stopped within a job. */
export class Pool<Job, Result> implements WorkerPool<Job, Result> {
  size: number;
  local: WorkerPool<Job, Result> | undefined;
  private readonly workers: Worker[];
  private cluster: Cluster | undefined;
  private readonly runHere = oneAtATime((job: Job) => this.workers[0].run(job) as Promise<Result>);

  constructor(
    private readonly setup: WorkerSetup,
    private readonly workplace: Workplace,
  ) {
    if (typeof workplace !== "number" && setup.teams.some(({ spec }) => namesModel(findGame(setup.game), spec))) {
      throw new InputError(
        "A language model cannot play on a cluster, since its key, its caps and its answers stay on this machine. " +
          "Leave the cluster out, and raise the spec's concurrency.",
      );
    }
    this.size = typeof workplace === "number" ? workplace : 1;
    this.workers = Array.from({ length: this.size }, () => new Worker(setup));
  }

  /** On a cluster, any core may do any worker's job, or do it twice. */
  get isRemote(): boolean {
    return this.cluster !== undefined;
  }

  /** Call it first. It refuses a policy that cannot be loaded, which for a cluster one thread here finds out. */
  async start(): Promise<Loaded[]> {
    const [loaded] = await Promise.all(this.workers.map((worker) => worker.load()));
    if (typeof this.workplace === "number") return loaded;
    this.cluster = new Cluster(this.workplace, this.setup);
    this.size = await this.cluster.ready;
    // A worker starts its thread with its first job, so these cost nothing unless they are used.
    const { workers } = this;
    while (workers.length < threadCount()) workers.push(new Worker(this.setup));
    this.local = { size: workers.length, run: (worker, job) => workers[worker].run(job) as Promise<Result> };
    return loaded;
  }

  /** For threads, once they have started. A new one loads its policies with its first job. */
  growTo(size: number): void {
    while (this.size < size) this.size = this.workers.push(new Worker(this.setup));
  }

  run(worker: number, job: Job): Promise<Result> {
    if (this.cluster !== undefined && this.hasModelEntrant(job)) return this.runHere(job);
    return (this.cluster ?? this.workers[worker]).run(job) as Promise<Result>;
  }

  /** Jobs in hand reject. */
  async close(): Promise<void> {
    await Promise.all([this.cluster, ...this.workers].map((each) => each?.close()));
  }

  /** The key stays on this machine, and so do the episodes that need it. */
  private hasModelEntrant(job: Job): boolean {
    const { setup } = this;
    if (setup.kind !== "episodes" || !setup.entrants?.allowModels) return false;
    const specs = (job as readonly EpisodeJob[]).flatMap(({ lineup }) => lineup.specs);
    return specs.some((spec) => namesModel(findGame(setup.game), entrantOf(setup.entrants, spec)?.spec ?? ""));
  }
}
