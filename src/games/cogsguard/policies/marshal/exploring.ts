import { Gear, Kind } from "../../vocabulary.js";
import { distance, NO_CELL, nearest, shifted, steps } from "../common/frame.js";
import { Ground, type MemoryMap } from "../common/memory-map.js";
import { isSafe, seekCover, stepsToCover } from "./safety.js";
import { type Job, jobAt, type Member, Task, type Team } from "./team.js";
import { watchForWork } from "./territory.js";

/** Unknown ground around a cell is sampled at these offsets, in rows and in columns. */
const SAMPLES = [-4, -2, 0, 2, 4];
const MOST_GAIN = SAMPLES.length * SAMPLES.length;
/** While the base is being looked for, each step away from it counts as this many ticks. */
const HOMING = 2;
/** Unknown ground at another explorer's very goal keeps this part of its worth. */
const LEAST_SHARE = 0.1;

/** Agents on call wait this far from the station. */
const WAITING_STEPS = 5;

function unknownAround({ ground }: MemoryMap, cell: number): number {
  let count = 0;
  for (const rows of SAMPLES) {
    for (const columns of SAMPLES) if (ground[shifted(cell, rows, columns)] === Ground.Unknown) count++;
  }
  return count;
}

function knowsBase({ map }: Team): boolean {
  return [Kind.Hub, Kind.Chest, Kind.AlignerStation, Kind.MinerStation].every((kind) => map.all(kind).length > 0);
}

/** Aligners cannot take what lies far beyond cover, and walking there is slow. Only scouts and idlers go. */
function isLeashed(team: Team, member: Member): boolean {
  return knowsBase(team) && member.gear !== Gear.Scout && (member.gear !== Gear.None || !team.isExplored);
}

/** The edge of the known ground that shows the most for the walk, away from where teammates are going. */
function bestFrontier(team: Team, member: Member): number {
  const { finder, map, tuning } = team;
  const goals = team.members.filter(({ job }) => job.task === Task.Explore || job.task === Task.Align);
  const home = knowsBase(team) ? NO_CELL : (map.all(Kind.Hub)[0]?.cell ?? member.start);
  const leastGain = team.isExplored || home !== NO_CELL ? 0 : tuning.leastGain;
  const returnWeight = (member.gear === Gear.None ? tuning.bareReturn : tuning.gearedReturn) / 100;
  let [best, bestWorth, horizon] = [NO_CELL, 0, Number.POSITIVE_INFINITY];
  const isOnLeash = isLeashed(team, member);
  finder.begin(map, member, isOnLeash ? tuning.leash : undefined);
  for (let cell = finder.next(); cell !== NO_CELL; cell = finder.next()) {
    if (map.ground[cell] !== Ground.Unknown) continue;
    const ticks = finder.ticksTo(cell) + tuning.exploreBase;
    if (ticks > horizon || MOST_GAIN / ticks <= bestWorth) break;
    const gain = unknownAround(map, cell);
    if (gain < leastGain || gain / ticks <= bestWorth) continue;
    const back = home === NO_CELL ? finder.exposureAt(cell) * returnWeight : HOMING * steps(cell, home);
    let worth = gain / (ticks + back);
    for (const { job } of goals) {
      worth *= Math.min(1, LEAST_SHARE + distance(cell, job.target) / tuning.exploreSpacing);
    }
    if (worth <= bestWorth || !isSafe(team, member, cell)) continue;
    [best, bestWorth, horizon] = [cell, worth, ticks + tuning.lookOnTicks];
  }
  return best;
}

/** In the opening, agents without gear come back in time for the first deposits, which will pay for theirs. */
function isOnCall(team: Team, member: Member): boolean {
  const { tick, tuning, members } = team;
  if (member.gear !== Gear.None || tick > tuning.recallUntil || !members.some(({ gear }) => gear === Gear.Miner))
    return false;
  const station = nearest(team.map.all(Kind.AlignerStation), member.cell);
  if (station === undefined) return false;
  return tick + steps(member.cell, station.cell) + 2 * stepsToCover(team, member.cell) >= tuning.recallTick;
}

/** Waits near the aligner station. */
export function planRecall(team: Team, member: Member): Job | undefined {
  const { map, finder, tuning } = team;
  if (!isOnCall(team, member)) return undefined;
  const isNear = (cell: number): boolean =>
    map.all(Kind.AlignerStation).some((station) => steps(station.cell, cell) <= WAITING_STEPS);
  finder.aim(
    map,
    member,
    map.all(Kind.AlignerStation).map(({ cell }) => cell),
  );
  const place = finder.find((cell) => map.ground[cell] === Ground.Open && isNear(cell));
  return place === NO_CELL ? undefined : jobAt(team, member, place, { expires: tuning.recallUntil + 1 });
}

export function planExplore(team: Team, member: Member): Job | undefined {
  const { finder, tuning } = team;
  if (team.isExplored && team.tick < team.exploresAt) return undefined;
  const goal = bestFrontier(team, member);
  if (goal === NO_CELL) {
    const retreat = isLeashed(team, member) && member.exposure > 0 ? seekCover(team, member) : undefined;
    if (retreat !== undefined) return retreat;
    team.isExplored = true;
    team.exploresAt = team.tick + tuning.exploreAgainTicks;
    return undefined;
  }
  const hasNewWork = watchForWork(team, member);
  const expires = team.tick + Math.max(tuning.exploreTicks, finder.ticksTo(goal) - tuning.exploreTicks);
  const isDone = (): boolean => member.route.length <= 1 || hasNewWork();
  return jobAt(team, member, goal, { task: Task.Explore, expires, isDone });
}

/** An agent that has not seen the hub looks for it first, since that is how it joins the others. */
export function planHoming(team: Team, member: Member): Job | undefined {
  return team.map.all(Kind.Hub).length === 0 ? planExplore(team, member) : undefined;
}
