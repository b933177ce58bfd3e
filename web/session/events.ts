import type { EventReader, GameEvent } from "../../src/core/events.js";
import { agentsOf } from "../../src/core/sides.js";
import type { Env } from "../../src/runtime/env.js";

export type LoggedEvent = GameEvent & { readonly tick: number };

/** Follows an env in the worker. It is made at tick 0, and must touch nothing of the page. */
export interface EventLogger {
  readonly events: EventReader;
  /** Where the things that move are now, in any form that the game's scene reads, for trails and the heat map. */
  places(): number[];
}

export type CreateEventLogger = (env: Env) => EventLogger;

/** A game with no events of its own still has one: an agent's leaving a game that goes on. */
export function loggerOf(env: Env, places: EventLogger["places"]): EventLogger {
  return { events: env.game.readEvents?.(env.simulation) ?? readDepartures(env), places };
}

function readDepartures(env: Env): EventReader {
  let playing = agentsOf(env.agentCount).filter((agent) => env.isPlaying(agent));
  return () => {
    const out = env.terminated ? [] : playing.filter((agent) => !env.isPlaying(agent));
    playing = playing.filter((agent) => !out.includes(agent));
    return out.map((agent) => ({ kind: "out", text: `Agent ${agent} is out.`, badFor: [agent] }));
  };
}
