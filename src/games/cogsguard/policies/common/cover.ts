// At 0 hp an agent loses its gear and hearts, so it keeps enough hp to get back to cover, which is a friendly aura.
import type { CogsGuardConfig } from "../../config/schema.js";
import type { Cog } from "./cog.js";
import { columnOf, rowOf } from "./local-grid.js";
import type { MemoryMap } from "./memory-map.js";
import type { PathFinder } from "./path-finder.js";
import { limitOf } from "./rules.js";

/** The hp that an agent wants to have left when it reaches cover. */
export const HP_BUFFER = 12;
/** Walls make a way about this much longer than the straight one. */
const DETOUR = 1.25;

/** A map, with the means to plan on it. */
export interface Surroundings {
  readonly map: MemoryMap;
  readonly config: CogsGuardConfig;
  readonly finder: PathFinder;
}

/** The hp lost each tick in a cell outside cover. */
function drainAt({ config, map }: Surroundings, cell: number): number {
  const { upkeep, aura } = config;
  return Math.max(0, -upkeep.hp - map.hostile[cell] * aura.clips.hp);
}

/** The hp that a tired agent loses between a cell and the nearest cover; 0 if none is known. */
function hpToCover(around: Surroundings, cell: number): number {
  const { depots, friendly } = around.map;
  if (friendly[cell] > 0 || depots.length === 0) return 0;
  const { agent, upkeep, aura } = around.config;
  const beyond = (difference: number): number => Math.max(0, Math.abs(difference) - aura.radius);
  let steps = Number.POSITIVE_INFINITY;
  for (const depot of depots) {
    steps = Math.min(steps, beyond(rowOf(depot.cell) - rowOf(cell)) + beyond(columnOf(depot.cell) - columnOf(cell)));
  }
  const ticksPerStep = Math.max(1, agent.moveEnergy / Math.max(1, upkeep.energy));
  return steps * DETOUR * ticksPerStep * drainAt(around, cell);
}

/** The hp with which the agent leaves cover, or left it. */
function hpAtLeaving(around: Surroundings, cog: Cog): number {
  const limit = limitOf(around.config, cog.gear, "hp");
  if (around.map.friendly[cog.cell] > 0) return limit;
  return Math.min(limit, cog.hp + cog.exposure * drainAt(around, cog.cell));
}

/** No round trip goes further than this many ticks from cover, which keeps searches small. */
export function safeRange(around: Surroundings, cog: Cog): number | undefined {
  const drain = -around.config.upkeep.hp;
  return drain > 0 && around.map.depots.length > 0 ? hpAtLeaving(around, cog) / drain / 2 : undefined;
}

/** Whether the agent can go to a cell that the present search has listed, and get back with `buffer` hp. */
export function canReturnFrom(around: Surroundings, cog: Cog, cell: number, buffer: number): boolean {
  const back = hpToCover(around, cell);
  const out = around.finder.exposureAt(cell) * drainAt(around, cell);
  return back === 0 || out + back + buffer < hpAtLeaving(around, cog);
}

/** Whether the agent must turn back now, to reach cover with `buffer` hp. */
export function mustReturn(around: Surroundings, cog: Cog, buffer: number): boolean {
  const loss = hpToCover(around, cog.cell);
  return loss > 0 && cog.hp <= loss + buffer;
}
