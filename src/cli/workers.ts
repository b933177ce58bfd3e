import { availableParallelism } from "node:os";
import { wholeNumber } from "../core/errors.js";

const MOST_WORKERS = 256;

/** The threads that `--workers` asks for, or one for each core. */
export function workerCount(given: number | undefined): number {
  return wholeNumber("--workers", given ?? Math.min(availableParallelism(), MOST_WORKERS), 1, MOST_WORKERS);
}
