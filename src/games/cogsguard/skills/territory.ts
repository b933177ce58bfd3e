// Aligning and scrambling.

import { CELL_STEP, NO_CELL, steps } from "../policies/common/local-grid.js";
import { type Building, Ground } from "../policies/common/memory-map.js";
import { limitOf } from "../policies/common/rules.js";
import { Gear, Kind, Owner } from "../vocabulary.js";
import { isArmed } from "./hearts.js";
import { isSafe, stepsToCover } from "./safety.js";
import {
  Activity,
  claimant,
  type Intent,
  intentAt,
  junctionsOf,
  type Member,
  MOST_GOALS,
  NO_INTENT,
  soonest,
  type Team,
  until,
} from "./team.js";

/** A member takes over a teammate's junction if it can be there this many ticks sooner. */
const TAKEOVER_TICKS = 3;
/** No launch is sought further from a junction than this, however slowly influence drains. */
const LONGEST_DASH = 40;

/** The most moves, the bump included, that an aligner can make after leaving cover and still align. */
function dashLength({ config }: Team): number {
  const { upkeep, agent, junction } = config;
  if (upkeep.influence >= 0 || junction.alignInfluence === 0) return LONGEST_DASH;
  const waits = Math.floor((limitOf(config, Gear.Aligner, "influence") - junction.alignInfluence) / -upkeep.influence);
  const energy = limitOf(config, Gear.Aligner, "energy") + waits * upkeep.energy;
  return Math.min(LONGEST_DASH, waits + 1, Math.floor(energy / Math.max(1, agent.moveEnergy)));
}

/** The covered cell nearest to a junction, if an aligner can dash from there. */
function findLaunch(team: Team, junction: Building): number {
  const { ground, friendly, hostile } = team.map;
  if (stepsToCover(team, junction.cell) > dashLength(team)) return NO_CELL;
  const seen = new Set<number>();
  let ring = [junction.cell];
  for (let moves = dashLength(team); moves > 0; moves--) {
    const outer: number[] = [];
    for (const from of ring) {
      for (const step of CELL_STEP) {
        const cell = from + step;
        if (ground[cell] !== Ground.Open || seen.has(cell)) continue;
        if (hostile[cell] > 0 && junction.owner !== Owner.Clips) continue;
        if (friendly[cell] > 0) return cell;
        seen.add(cell);
        outer.push(cell);
      }
    }
    ring = outer;
  }
  return NO_CELL;
}

/** The same, searched for once a tick. */
export function launchFor(team: Team, junction: Building): number {
  const launch = team.launches.get(junction) ?? findLaunch(team, junction);
  team.launches.set(junction, launch);
  return launch;
}

export function canBeAligned(team: Team, junction: Building): boolean {
  return launchFor(team, junction) !== NO_CELL;
}

/** Whether the member, if it needs these ticks, is there well before any teammate that does the same at a cell. */
function isFirst(team: Team, member: Member, activity: Activity, cell: number, ticks: number): boolean {
  const rival = claimant(team, member, activity, cell);
  return rival === undefined || team.tick + ticks + TAKEOVER_TICKS < rival.intent.arrival;
}

/** The ticks after which teammates are first at all of a few junctions. A search that finds nothing is the dearest. */
function lastChance(team: Team, member: Member, activity: Activity, junctions: readonly Building[]): number {
  if (junctions.length > MOST_GOALS) return Number.POSITIVE_INFINITY;
  const arrivals = junctions.map(({ cell }) => claimant(team, member, activity, cell)?.intent.arrival ?? Infinity);
  return Math.max(...arrivals) - team.tick - TAKEOVER_TICKS;
}

/** Searches for the member's soonest junction among those to which no teammate is closer, or for its target. */
function firstAt(
  team: Team,
  member: Member,
  activity: Activity,
  junctions: readonly Building[],
  target?: number,
  horizon = Number.POSITIVE_INFINITY,
): Building | undefined {
  const willDo = (cell: number, ticks: number): boolean =>
    target === undefined ? ticks <= horizon && isFirst(team, member, activity, cell, ticks) : cell === target;
  const hopeful = junctions.filter(({ cell }) => willDo(cell, steps(member.cell, cell)));
  const open = activity === Activity.Align ? hopeful.filter((junction) => canBeAligned(team, junction)) : hopeful;
  const limit = target === undefined ? Math.min(horizon, lastChance(team, member, activity, open)) : horizon;
  return soonest(team, member, open, ({ cell }) => willDo(cell, team.finder.ticksTo(cell)), limit);
}

function takeOver(team: Team, member: Member, activity: Activity, { cell }: Building): void {
  const rival = claimant(team, member, activity, cell);
  if (rival !== undefined) rival.intent = NO_INTENT;
}

/** Walks to the edge of cover and waits there for influence, or for the scrambler. */
function launchJob(team: Team, member: Member, junction: Building): Intent | undefined {
  const { finder, map, config } = team;
  const { owner, cell: target } = junction;
  const arrival = team.tick + finder.ticksTo(target);
  const launch = launchFor(team, junction);
  finder.aim(map, member, [launch]);
  if (finder.find((cell) => cell === launch) === NO_CELL) return undefined;
  const full = limitOf(config, Gear.Aligner, "influence");
  const isReady = (): boolean => owner === Owner.Neutral && member.cell === launch && member.influence >= full;
  const isDone = (): boolean => junction.owner !== owner || isReady();
  return intentAt(team, member, launch, { activity: Activity.Align, target, arrival, isDone });
}

/** Scrambles a Clips' junction or aligns a neutral one. It is done once the junction has changed hands. */
export function captureJob(team: Team, member: Member, junction: Building): Intent {
  const { owner } = junction;
  const activity = owner === Owner.Clips ? Activity.Scramble : Activity.Align;
  return intentAt(team, member, junction.cell, { activity, isDone: () => junction.owner !== owner });
}

function isArmedAs(team: Team, member: Member, gear: Gear): boolean {
  return member.gear === gear && isArmed(team, member);
}

/** Searches among the neutral junctions, and the Clips' that a teammate is about to scramble. */
export function junctionToAlign(team: Team, member: Member, target?: number, horizon?: number): Building | undefined {
  if (!isArmedAs(team, member, Gear.Aligner)) return undefined;
  const doomed = junctionsOf(team, Owner.Clips).filter(({ cell }) => {
    const scrambler = claimant(team, member, Activity.Scramble, cell);
    const wait = (scrambler?.intent.arrival ?? Number.POSITIVE_INFINITY) - team.tick - steps(member.cell, cell);
    return scrambler !== undefined && (team.isExplored || wait <= 0);
  });
  return firstAt(team, member, Activity.Align, [...junctionsOf(team, Owner.Neutral), ...doomed], target, horizon);
}

/** `horizon` is the most ticks of walking. */
export function planAlign(team: Team, member: Member, target?: number, horizon?: number): Intent | undefined {
  const { finder, map, config } = team;
  const junction = junctionToAlign(team, member, target, horizon);
  if (junction === undefined) return undefined;
  takeOver(team, member, Activity.Align, junction);
  const needed = config.junction.alignInfluence;
  if (junction.owner === Owner.Clips || finder.influenceAt(junction.cell) < needed) {
    return launchJob(team, member, junction);
  }
  const { news } = map;
  const isSpent = (): boolean => member.influence < needed && member.route.length === 1;
  return until(captureJob(team, member, junction), () => map.news !== news || isSpent());
}

export function junctionToScramble(team: Team, member: Member, target?: number): Building | undefined {
  if (!isArmedAs(team, member, Gear.Scrambler)) return undefined;
  const targets = junctionsOf(team, Owner.Clips).filter(({ cell }) => cell === target || isSafe(team, member, cell));
  return firstAt(team, member, Activity.Scramble, targets, target);
}

export function planScramble(team: Team, member: Member, target?: number): Intent | undefined {
  const junction = junctionToScramble(team, member, target);
  if (junction === undefined) return undefined;
  takeOver(team, member, Activity.Scramble, junction);
  return captureJob(team, member, junction);
}

/** A test of whether news has brought a junction that the member could take, and to which no teammate is nearer. */
export function watchForWork(team: Team, member: Member): () => boolean {
  const { map } = team;
  const activity = member.gear === Gear.Aligner ? Activity.Align : Activity.Scramble;
  const isWork = (junction: Building): boolean => {
    if (junction.owner === Owner.Cogs || (activity === Activity.Scramble && junction.owner !== Owner.Clips))
      return false;
    return (
      isFirst(team, member, activity, junction.cell, steps(member.cell, junction.cell)) &&
      (activity === Activity.Scramble || canBeAligned(team, junction))
    );
  };
  let { news } = map;
  return () => {
    if (map.news === news || !isArmed(team, member)) return false;
    news = map.news;
    return (member.gear === Gear.Aligner || member.gear === Gear.Scrambler) && map.all(Kind.Junction).some(isWork);
  };
}
