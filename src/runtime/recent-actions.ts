import type { ActionLog } from "./action-log.js";

const MOST_STEPS = 32;

/**
 * The plain ids of a batch's latest steps, which have yet to reach its envs' logs. Adding to every log at every step
 * would cost a large batch several cache misses an env.
 */
export class RecentActions {
  /** Step by step, then env by env. Only a batch that keeps logs needs it. */
  private ids: Uint8Array | undefined;
  private steps = 0;
  /** One entry an env: how many of those steps it has had. */
  private readonly given: Uint8Array;

  constructor(
    private readonly envCount: number,
    private readonly agentCount: number,
  ) {
    this.given = new Uint8Array(envCount);
  }

  /** Adds a step of ids below 256. `envs` are asked for their logs now and then, which must call `moveInto`. */
  add(ids: Int32Array, envs: readonly { readonly log: ActionLog | undefined }[]): void {
    this.ids ??= new Uint8Array(MOST_STEPS * ids.length);
    this.ids.set(ids, this.steps++ * ids.length);
    if (this.steps < MOST_STEPS) return;
    for (const [env, { log }] of envs.entries()) this.moveInto(log, env);
    this.steps = 0;
    this.given.fill(0);
  }

  /** Brings an env's log up to date, or without one drops its steps. */
  moveInto(log: ActionLog | undefined, env: number): void {
    const { ids, steps, given, envCount, agentCount } = this;
    for (let step = given[env]; step < steps; step++)
      log?.addIds(ids as Uint8Array, (step * envCount + env) * agentCount);
    given[env] = steps;
  }
}
