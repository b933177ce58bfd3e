import { CELL_STEP, NO_CELL, steps } from "../policies/common/local-grid.js";
import { Ground } from "../policies/common/memory-map.js";
import { Act, Kind } from "../vocabulary.js";
import { Activity, type Intent, intentAt, type Member, NO_INTENT, type Team } from "./team.js";

/** Agents that come home stop this far from the station, to leave its sides free. */
const WAITING_STEPS = 5;
/** An agent that waits thinks again after this long, if nothing has happened. */
const WAIT_TICKS = 8;

/** Stands still until the stock or the known junctions change. */
export function planWait({ map, stock, tick }: Team, member: Member): Intent {
  const { news } = map;
  const before = [...stock];
  member.route = [];
  const isDone = (): boolean => map.news !== news || stock.some((amount, element) => amount > before[element]);
  return { ...NO_INTENT, expires: tick + WAIT_TICKS, isDone };
}

export function stepsHome({ map }: Team, cell: number): number {
  let least = Number.POSITIVE_INFINITY;
  for (const station of map.all(Kind.AlignerStation)) least = Math.min(least, steps(station.cell, cell));
  return Math.max(0, least - WAITING_STEPS);
}

/** Walks to near an aligner station, and stays there. */
export function planGoHome(team: Team, member: Member): Intent | undefined {
  const { map, finder } = team;
  const stations = map.all(Kind.AlignerStation).map(({ cell }) => cell);
  finder.aim(map, member, stations);
  const place = finder.find((cell) => map.ground[cell] === Ground.Open && stepsHome(team, cell) === 0);
  return place === NO_CELL ? undefined : intentAt(team, member, place, {});
}

/** The target if known ground leads there, or else the unknown cell that looks to be most on the way. */
function wayToward({ map, finder }: Team, member: Member, target: number): number {
  if (map.ground[target] === Ground.Wall) return NO_CELL;
  // A search for an unseen target would mostly go through all known ground in vain, and at every step.
  if (map.ground[target] !== Ground.Unknown) {
    finder.aim(map, member, [target]);
    if (finder.find((cell) => cell === target) !== NO_CELL) return target;
  }
  finder.aim(map, member, [target]);
  return finder.find((cell) => map.ground[cell] === Ground.Unknown);
}

/** Whether the member's latest order was a move into a cell, and left it where it was. */
export function hasBumped({ order, cell, before }: Member, target: number): boolean {
  return order !== Act.Noop && cell + CELL_STEP[order] === target && cell === before.cell;
}

/** Walks to a cell, through unknown ground too, and bumps once a building that stands there. */
export function planWalk(
  team: Team,
  member: Member,
  target: number | undefined,
  activity = Activity.Walk,
): Intent | undefined {
  const end = target === undefined ? NO_CELL : wayToward(team, member, target);
  if (target === undefined || end === NO_CELL) return undefined;
  const { map } = team;
  const isDone = (): boolean => {
    if (member.cell === target || map.ground[target] === Ground.Wall) return true;
    if (end === target) return map.at(target) !== undefined && hasBumped(member, target);
    if (map.ground[end] === Ground.Unknown) return false;
    // What lay ahead is now known, so the walk goes on by a new route.
    const rest = planWalk(team, member, target, activity);
    member.intent = rest ?? member.intent;
    return rest === undefined;
  };
  return intentAt(team, member, end, { activity, target, isDone });
}
