// Clips take junctions out of sight, but only at known ticks. After each, the team looks at every junction again.

import {
  CELL_STEP,
  columnOf,
  distance,
  NO_CELL,
  nearest,
  rowOf,
  shifted,
  steps,
} from "../policies/common/local-grid.js";
import { type Building, Ground } from "../policies/common/memory-map.js";
import { lastClipsEvent } from "../policies/common/rules.js";
import { Kind, Sight } from "../vocabulary.js";
import { isSafe } from "./safety.js";
import {
  Activity,
  aimedAt,
  claimant,
  type Intent,
  intentAt,
  type Member,
  NO_INTENT,
  soonest,
  type Team,
  until,
} from "./team.js";
import { watchForWork } from "./territory.js";

/** A resting agent thinks again after this long, if nothing has happened. */
const REST_TICKS = 20;
/** It rests this far from its junction: in sight of it, and out of the way. */
const POST_DISTANCE = 3;

/** The junctions not seen since Clips last moved, without those that are better left to a teammate. */
export function junctionsToPatrol(team: Team, member: Member): Building[] {
  const event = lastClipsEvent(team.config, team.tick);
  const isCloser = (other: Member, cell: number): boolean =>
    other.intent.activity === Activity.Patrol && steps(other.cell, cell) + Sight.Width < steps(member.cell, cell);
  return team.map
    .all(Kind.Junction)
    .filter(({ cell, seenAt }) => seenAt < event && !claimant(team, member, Activity.Patrol, cell))
    .filter(({ cell }) => !team.members.some((other) => isCloser(other, cell)) && isSafe(team, member, cell));
}

/** Walks toward a junction until it has been seen at the tick `since`, or later. */
export function patrolJob(team: Team, member: Member, junction: Building, since: number): Intent {
  return intentAt(team, member, junction.cell, { activity: Activity.Patrol, isDone: () => junction.seenAt >= since });
}

export function planPatrol(team: Team, member: Member, target?: number): Intent | undefined {
  const isAimed = target !== undefined;
  const since = isAimed ? team.tick : lastClipsEvent(team.config, team.tick);
  const junctions = isAimed ? aimedAt(team.map.all(Kind.Junction), target) : junctionsToPatrol(team, member);
  const junction = soonest(team, member, junctions);
  return junction && until(patrolJob(team, member, junction, since), watchForWork(team, member));
}

/** The junction in the middle of those that are nearer to the member than to any teammate with its gear. */
function postFor(team: Team, member: Member): number {
  const peers = team.members.filter((other) => other.gear === member.gear);
  const own = team.map
    .all(Kind.Junction)
    .filter(({ cell }) => team.map.friendly[cell] > 0 && nearest(peers, cell) === member);
  if (own.length === 0) return NO_CELL;
  const mean = (part: (cell: number) => number): number =>
    Math.round(own.reduce((sum, { cell }) => sum + part(cell), 0) / own.length);
  return nearest(own, shifted(0, mean(rowOf), mean(columnOf)))?.cell ?? NO_CELL;
}

/** Waits under an aura, spread out from the others, until there is news or Clips have moved. */
export function planRest(team: Team, member: Member, target?: number): Intent {
  const { map, finder, config } = team;
  const { news } = map;
  const event = lastClipsEvent(config, team.tick);
  const isDone = (): boolean => map.news !== news || lastClipsEvent(config, team.tick) !== event;
  const rest = { ...NO_INTENT, expires: team.tick + REST_TICKS, isDone };
  const post = target ?? postFor(team, member);
  const isNearPost = (cell: number): boolean => post === NO_CELL || distance(cell, post) <= POST_DISTANCE;
  const isClear = (cell: number): boolean => CELL_STEP.every((step) => map.ground[cell + step] !== Ground.Building);
  finder.aim(map, member, post === NO_CELL ? [] : [post]);
  const place = finder.find((cell) => isNearPost(cell) && map.ground[cell] === Ground.Open && isClear(cell));
  member.route = place === NO_CELL ? [] : finder.routeTo(place);
  return rest;
}
