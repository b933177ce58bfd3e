import type { Action } from "../../src/core/game.js";
import { sidesOf } from "../../src/core/sides.js";
import type { Env } from "../../src/runtime/env.js";
import type { EventLogger } from "./events.js";
import { KEYFRAME_TICKS, type TickRecord } from "./protocol.js";

/** About how many readings of the gauges a whole episode gets. */
const GAUGE_SAMPLES = 400;

/** The actions of the step that an env has just taken. */
export function actionsOf({ orders }: Env): Action[] {
  return Array.from(orders.ids, (id, agent) => orders.targets[agent] ?? id);
}

/** A game without agents is read from its first seat. */
function gaugesOf({ game, config, agentCount, simulation }: Env): TickRecord["gauges"] {
  if (simulation.gauges === undefined) return undefined;
  const firsts = sidesOf(game, config, agentCount).map(({ agents }) => agents[0]);
  return (firsts.length > 0 ? firsts : [0]).map((agent) => simulation.gauges?.(agent) ?? {});
}

/** The record of an env's present tick. */
export function tickRecordOf(env: Env, logger: EventLogger, isLast: boolean): TickRecord {
  const { tick } = env;
  const isSampled = isLast || tick % Math.ceil(env.config.maxSteps / GAUGE_SAMPLES) === 0;
  return {
    actions: tick === 0 ? [] : actionsOf(env),
    events: tick === 0 ? [] : logger.events(),
    places: logger.places(),
    gauges: isSampled ? gaugesOf(env) : undefined,
    snapshot: tick % KEYFRAME_TICKS === 0 ? env.snapshot() : undefined,
  };
}
