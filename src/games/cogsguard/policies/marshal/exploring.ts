import { Kind } from "../../vocabulary.js";
import { distance, NO_CELL, shifted, steps } from "../common/frame.js";
import { Ground, type MemoryMap } from "../common/memory-map.js";
import { isSafe } from "./safety.js";
import { type Job, jobAt, type Member, Task, type Team } from "./team.js";

/** Unknown ground around a cell is sampled at these offsets, in rows and in columns. */
const SAMPLES = [-4, -2, 0, 2, 4];
const MOST_GAIN = SAMPLES.length * SAMPLES.length;
/** Once it has a goal, an explorer looks for a better one only this many ticks further. */
const LOOK_ON_TICKS = 16;
/** While the base is being looked for, each step away from it counts as this many ticks. */
const HOMING = 2;
/** Unknown ground at another explorer's very goal keeps this part of its worth. */
const LEAST_SHARE = 0.1;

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

/** The edge of the known ground that shows the most for the walk, away from where teammates are going. */
function bestFrontier(team: Team, member: Member): number {
  const { finder, map, params } = team;
  const goals = team.members.filter(({ job }) => job.task === Task.Explore || job.task === Task.Align);
  const home = knowsBase(team) ? NO_CELL : (map.all(Kind.Hub)[0]?.cell ?? member.start);
  let [best, bestWorth, horizon] = [NO_CELL, 0, Number.POSITIVE_INFINITY];
  finder.begin(map, member);
  for (let cell = finder.next(); cell !== NO_CELL; cell = finder.next()) {
    if (map.ground[cell] !== Ground.Unknown) continue;
    const ticks = finder.ticksTo(cell) + params.exploreBase;
    if (ticks > horizon || MOST_GAIN / ticks <= bestWorth) break;
    let worth = unknownAround(map, cell) / (ticks + (home === NO_CELL ? 0 : HOMING * steps(cell, home)));
    for (const { job } of goals) {
      worth *= Math.min(1, LEAST_SHARE + distance(cell, job.target) / params.exploreSpacing);
    }
    if (worth <= bestWorth || !isSafe(team, member, cell)) continue;
    [best, bestWorth, horizon] = [cell, worth, ticks + LOOK_ON_TICKS];
  }
  return best;
}

export function planExplore(team: Team, member: Member): Job | undefined {
  const { map, finder, params } = team;
  if (team.isExplored && team.tick < member.exploresAt) return undefined;
  const goal = bestFrontier(team, member);
  if (goal === NO_CELL) {
    team.isExplored = true;
    member.exploresAt = team.tick + params.exploreAgainTicks;
    return undefined;
  }
  const { news } = map;
  const expires = team.tick + Math.max(params.exploreTicks, finder.ticksTo(goal) / 2);
  const isDone = (): boolean => member.route.length <= 1 || (member.hearts > 0 && map.news !== news);
  return jobAt(team, member, goal, { task: Task.Explore, expires, isDone });
}

/** An agent that has not seen the hub looks for it first, since that is how it joins the others. */
export function planHoming(team: Team, member: Member): Job | undefined {
  return team.map.all(Kind.Hub).length === 0 ? planExplore(team, member) : undefined;
}
