import { InputError } from "./errors.js";
import { LIMITS } from "./limits.js";

const CACHE_LINE = 64;

/** Hands out consecutive regions of a flat buffer that does not exist yet, each starting on a cache line. */
export class Layout {
  /** The bytes handed out so far. */
  size = 0;

  /** Reserves `bytes` and returns their offset. */
  reserve(bytes: number): number {
    const offset = this.size;
    this.size += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    return offset;
  }
}

/** Refuses a batch that would need too much memory, before any is allocated. */
export function checkArenaSize(bytes: number, envs: number): void {
  if (bytes <= LIMITS.batchBytes) return;
  const megabytes = (count: number): string => `${Math.ceil(count / 1e6)} MB`;
  throw new InputError(
    `A batch of ${envs} envs needs ${megabytes(bytes)}; the most is ${megabytes(LIMITS.batchBytes)}. Use fewer envs or a smaller map.`,
  );
}
