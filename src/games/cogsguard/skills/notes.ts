import type { Place, PolicyNote } from "../../../core/policy.js";
import { columnOf, NO_CELL, rowOf } from "../policies/common/local-grid.js";
import { GEAR_NAMES, Gear } from "../vocabulary.js";
import { Activity, type Member } from "./team.js";

const ACTIVITY_TEXTS: Readonly<Record<Activity, string>> = {
  [Activity.Rest]: "waiting",
  [Activity.Retreat]: "heading for cover",
  [Activity.Equip]: "fetching gear",
  [Activity.Load]: "fetching hearts",
  [Activity.Mine]: "mining",
  [Activity.Help]: "helping a miner",
  [Activity.Deposit]: "depositing",
  [Activity.Align]: "aligning",
  [Activity.Scramble]: "scrambling",
  [Activity.Explore]: "exploring",
  [Activity.Patrol]: "looking for Clips",
  [Activity.Walk]: "walking",
};

export function noteOn({ cell: here, role, intent, route }: Member): PolicyNote {
  const placeOf = (cell: number): Place => [columnOf(cell) - columnOf(here), rowOf(cell) - rowOf(here)];
  return {
    ...(role !== Gear.None && { role: GEAR_NAMES[role - Gear.Aligner] }),
    text: ACTIVITY_TEXTS[intent.activity],
    ...(intent.target !== NO_CELL && { target: placeOf(intent.target) }),
    path: route.map(placeOf).reverse(),
  };
}
