import type { Place, PolicyNote } from "../../../../core/policy.js";
import { GEAR_NAMES, Gear } from "../../vocabulary.js";
import { columnOf, NO_CELL, rowOf } from "../common/frame.js";
import { type Member, Task } from "./team.js";

const TASK_TEXTS: Readonly<Record<Task, string>> = {
  [Task.Rest]: "waiting",
  [Task.Retreat]: "heading for cover",
  [Task.Equip]: "fetching gear",
  [Task.Load]: "fetching hearts",
  [Task.Mine]: "mining",
  [Task.Help]: "helping a miner",
  [Task.Deposit]: "depositing",
  [Task.Align]: "aligning",
  [Task.Scramble]: "scrambling",
  [Task.Explore]: "exploring",
  [Task.Patrol]: "looking for Clips",
};

export function noteOn({ cell: here, role, job, route }: Member): PolicyNote {
  const placeOf = (cell: number): Place => [columnOf(cell) - columnOf(here), rowOf(cell) - rowOf(here)];
  return {
    ...(role !== Gear.None && { role: GEAR_NAMES[role - Gear.Aligner] }),
    text: TASK_TEXTS[job.task],
    ...(job.target !== NO_CELL && { target: placeOf(job.target) }),
    path: route.map(placeOf).reverse(),
  };
}
