import type { GameEvent } from "../../src/core/events.js";
import type { Env } from "../../src/runtime/env.js";

/** Follows an env in the worker. It is made at tick 0, and must touch nothing of the page. */
export interface EventLogger {
  /** What happened since the last call. It is called after every step. */
  events(): GameEvent[];
  /** Where the things that move are now, in any form that the game's scene reads, for trails and the heat map. */
  places(): number[];
}

export type CreateEventLogger = (env: Env) => EventLogger;
