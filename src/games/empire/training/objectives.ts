import { fitnessOf } from "../fitness.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";

export const OBJECTIVES = ["territory", "progression", "survival", "total"] as const;

export function objectivesOf(world: World, seat: Seat): Record<(typeof OBJECTIVES)[number], number> {
  return fitnessOf(world, seat);
}
