import { availableParallelism } from "node:os";
import { wholeNumber } from "../core/errors.js";
import type { ClusterOptions } from "../node/remote/cluster.js";

const MOST_WORKERS = 256;
const MOST_CLUSTER_WORKERS = 10_000;

/** The threads that `--workers` asks for, or one for each core. */
export function workerCount(given: number | undefined): number {
  return wholeNumber("--workers", given ?? Math.min(availableParallelism(), MOST_WORKERS), 1, MOST_WORKERS);
}

/** What `--cluster` asks for, if it is given. `--workers` then counts the cluster's cores. */
export function clusterOf({ cluster, workers }: { cluster?: string; workers?: number }): ClusterOptions | undefined {
  if (cluster === undefined) return undefined;
  if (workers !== undefined) wholeNumber("--workers", workers, 1, MOST_CLUSTER_WORKERS);
  return { address: cluster.trim(), workers };
}
