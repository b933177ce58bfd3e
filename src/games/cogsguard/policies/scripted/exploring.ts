import { Activity, claimant, type Intent, intentAt } from "../../skills/team.js";
import { patrolJob } from "../../skills/watching.js";
import { Act, COLUMN_STEP, Gear, Kind, ROW_STEP, Sight } from "../../vocabulary.js";
import { safeRange } from "../common/cover.js";
import { columnOf, distance, NO_CELL, rowOf } from "../common/local-grid.js";
import { Ground } from "../common/memory-map.js";
import type { Agent } from "./agent.js";
import type { ScriptedTeam } from "./coordinator.js";
import { isSafe } from "./safety.js";
import { bestBuilding, bestCell, UNFIT } from "./search.js";

/** An explorer keeps its direction for this many steps. */
const PERSISTENCE = 25;
/** In ticks of walking: what an explorer gives to keep its direction, and to keep apart from the others. */
const TURN_PENALTY = 25;
const COMPANY_PENALTY = 20;
/** A goal is seen long before it is reached. It is kept for this many ticks at least, which saves searches. */
const GOAL_TICKS = 4;
/** Only scouts explore further than this many ticks from cover. */
const SHORT_RANGE = 24;
/** After a search that found no frontier, the next one waits this many ticks. */
const EXPLORED_TICKS = 60;
/** A junction that nobody has seen for this many ticks is worth a visit. */
const STALE_TICKS = 100;

function headingTo(from: number, to: number): Act {
  const [south, east] = [rowOf(to) - rowOf(from), columnOf(to) - columnOf(from)];
  if (Math.abs(south) > Math.abs(east)) return south > 0 ? Act.South : Act.North;
  return east > 0 ? Act.East : Act.West;
}

/** Whether a cell lies beyond the agent's window in the direction that it keeps. */
function isAhead({ cell: from, heading }: Agent, to: number): boolean {
  const [south, east] = [rowOf(to) - rowOf(from), columnOf(to) - columnOf(from)];
  return south * ROW_STEP[heading] + east * COLUMN_STEP[heading] > Sight.Radius;
}

/** Goes to the nearest unseen cell, if it can in the direction that it keeps. */
export function planFrontier(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const { map, tick } = team;
  if (tick < agent.exploresAt) return undefined;
  const persists = tick < agent.headingUntil;
  const goals = team.members.flatMap(({ intent }) => (intent.activity === Activity.Explore ? [intent.target] : []));
  const penalty = (cell: number): number => {
    if (map.ground[cell] !== Ground.Unknown || !isSafe(team, agent, cell)) return UNFIT;
    const hasCompany = goals.some((goal) => distance(goal, cell) < Sight.Width);
    return (persists && !isAhead(agent, cell) ? TURN_PENALTY : 0) + (hasCompany ? COMPANY_PENALTY : 0);
  };
  const range = safeRange(team, agent);
  const leash = range === undefined || agent.role === Gear.Scout ? range : Math.min(range, SHORT_RANGE);
  const near = bestCell(team, agent, penalty, leash);
  // From cover it may make one longer trip, or it would never learn what lies beyond a gap.
  const mayGoFar = near === NO_CELL && leash !== range && map.friendly[agent.cell] > 0;
  const goal = mayGoFar ? bestCell(team, agent, penalty, range) : near;
  if (goal === NO_CELL) {
    if (map.friendly[agent.cell] > 0 || range === undefined) agent.exploresAt = tick + EXPLORED_TICKS;
    return undefined;
  }
  if (!persists) {
    agent.heading = headingTo(agent.cell, goal);
    agent.headingUntil = tick + PERSISTENCE;
  }
  const isDone = (): boolean =>
    map.ground[goal] !== Ground.Unknown && (team.tick >= tick + GOAL_TICKS || agent.route.length <= 1);
  return intentAt(team, agent, goal, { activity: Activity.Explore, isDone });
}

/** Looks again at a junction that Clips may have taken since it was last seen. */
export function planPatrol(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const { tick } = team;
  const stale = team.map
    .all(Kind.Junction)
    .filter(
      (junction) => tick - junction.seenAt > STALE_TICKS && !claimant(team, agent, Activity.Patrol, junction.cell),
    );
  const penalty = ({ cell }: { cell: number }): number => (isSafe(team, agent, cell) ? 0 : UNFIT);
  const junction = bestBuilding(team, agent, stale, penalty, safeRange(team, agent));
  return junction && patrolJob(team, agent, junction, tick + 1);
}
