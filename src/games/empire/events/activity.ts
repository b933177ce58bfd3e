import { nextTile } from "../rules/movement.js";
import { NONE, Order } from "../state/fields.js";
import type { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { isMilitary, UnitKind } from "../vocabulary.js";
import { placeName } from "./words.js";

/** What a unit is really doing, which its order alone does not say. */
export interface Activity {
  /** To follow a count, as in "3 marching". */
  readonly doing:
    | "on guard"
    | "holding"
    | "fighting"
    | "hunting"
    | "marching"
    | "falling back"
    | "retreating"
    | "cut off"
    | "settling"
    | "working"
    | "idle";
  /** With its place, as in "Marching to Elmford". */
  readonly text: string;
}

function civilianActivity(world: World, { kind, goal, tile }: Unit): Activity {
  if (goal === NONE) return { doing: "idle", text: "Idle" };
  const place = placeName(world, goal);
  if (kind === UnitKind.Settler) return { doing: "settling", text: `Going to settle ${place}` };
  return { doing: "working", text: goal === tile ? "At work" : `Going to improve ${place}` };
}

function guardActivity(world: World, { owner, goal, tile }: Unit, isInContact: boolean): Activity {
  const place = placeName(world, goal);
  if (goal === tile) return { doing: "on guard", text: `Guarding ${place}` };
  const holder = world.occupancy.holders[nextTile(world, owner, tile, goal)] ?? NONE;
  if (holder !== NONE && holder !== owner) return { doing: "cut off", text: `Cut off from ${place} by a rival` };
  if (isInContact) return { doing: "retreating", text: `Retreating to ${place}` };
  return { doing: "falling back", text: `Going to guard ${place}` };
}

export function activityOf(world: World, unit: Unit): Activity {
  const { owner, kind, order, goal, tile } = unit;
  if (!isMilitary(kind)) return civilianActivity(world, unit);
  const isInContact = world.occupancy.hasRivalWithin(owner, tile, world.rules.ranges[kind]);
  if (order === Order.Guard) return guardActivity(world, unit, isInContact);
  if (isInContact) return { doing: "fighting", text: `Fighting at ${placeName(world, tile)}` };
  if (order === Order.Hunt) return { doing: "hunting", text: "Hunting" };
  if (goal === tile) return { doing: "holding", text: `Holding ${placeName(world, tile)}` };
  return { doing: "marching", text: `Marching to ${placeName(world, goal)}` };
}
