// At 0 hp an agent loses its gear and hearts, so those who have any keep within reach of an aura.

import { columnOf, LocalGrid, NO_CELL, rowOf } from "../policies/common/local-grid.js";
import { Ground } from "../policies/common/memory-map.js";
import { limitOf } from "../policies/common/rules.js";
import { Gear } from "../vocabulary.js";
import { Activity, type Intent, intentAt, type Member, type Team } from "./team.js";

/** The steps from a cell to the nearest friendly aura if nothing is in the way; 0 if none is known. */
export function stepsToCover({ map, config }: Team, cell: number): number {
  if (map.friendly[cell] > 0 || map.depots.length === 0) return 0;
  const { radius } = config.aura;
  const row = rowOf(cell);
  const column = columnOf(cell);
  let least: number = LocalGrid.Cells;
  for (const source of map.depots) {
    const rows = Math.max(0, Math.abs(rowOf(source.cell) - row) - radius);
    least = Math.min(least, rows + Math.max(0, Math.abs(columnOf(source.cell) - column) - radius));
  }
  return least;
}

/** The hp that a tired agent loses between a cell and cover. */
function hpToCover(team: Team, cell: number): number {
  const { agent, upkeep, aura } = team.config;
  const ticksPerStep = Math.max(1, agent.moveEnergy / Math.max(1, upkeep.energy));
  const drain = Math.max(0, -upkeep.hp - team.map.hostile[cell] * aura.clips.hp);
  return stepsToCover(team, cell) * ticksPerStep * drain;
}

/** Whether the member can go to a cell and come back with its gear. */
export function isSafe(team: Team, member: Member, cell: number): boolean {
  if (member.gear === Gear.None || team.map.friendly[cell] > 0) return true;
  const hp = limitOf(team.config, member.gear, "hp");
  return 2 * hpToCover(team, cell) + team.tuning.hpMargin < hp;
}

export function isInDanger(team: Team, member: Member): boolean {
  if (member.gear === Gear.None || team.map.friendly[member.cell] > 0) return false;
  const loss = hpToCover(team, member.cell);
  return loss > 0 && member.hp <= loss + team.tuning.hpMargin;
}

export function planRetreat(team: Team, member: Member): Intent | undefined {
  const { finder, map } = team;
  finder.begin(map, member);
  const cover = finder.find((cell) => map.friendly[cell] > 0 && map.ground[cell] === Ground.Open);
  if (cover === NO_CELL) return undefined;
  return intentAt(team, member, cover, { activity: Activity.Retreat, isDone: () => map.friendly[member.cell] > 0 });
}
