// The specification's ways of choosing a target, which a skill's job then carries out.
import { NO_CELL } from "../common/local-grid.js";
import type { Building } from "../common/memory-map.js";
import type { Agent } from "./agent.js";
import type { ScriptedTeam } from "./coordinator.js";

/** The penalty of a cell that will not do. */
export const UNFIT = Number.POSITIVE_INFINITY;

/** The cell with the least sum of walking time and penalty, at most `leash` ticks from leaving cover. */
export function bestCell(team: ScriptedTeam, agent: Agent, penalty: (cell: number) => number, leash?: number): number {
  const { finder } = team;
  finder.begin(team.map, agent, leash);
  return finder.findBest(penalty);
}

/** The same among some buildings, without those that the agent has given up on. */
export function bestBuilding(
  team: ScriptedTeam,
  agent: Agent,
  buildings: readonly Building[],
  penalty: (building: Building) => number = () => 0,
  leash?: number,
): Building | undefined {
  const { finder } = team;
  const unseen = new Set(buildings.filter((building) => (agent.avoids.get(building) ?? 0) <= team.tick));
  let best: Building | undefined;
  let least = UNFIT;
  finder.begin(team.map, agent, leash);
  while (unseen.size > 0) {
    const cell = finder.next();
    if (cell === NO_CELL || finder.ticksTo(cell) >= least) break;
    const building = team.map.at(cell);
    if (building === undefined || !unseen.delete(building)) continue;
    const cost = finder.ticksTo(cell) + penalty(building);
    if (cost < least) [best, least] = [building, cost];
  }
  return best;
}
