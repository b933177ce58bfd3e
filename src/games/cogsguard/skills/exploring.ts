import { distance, NO_CELL, shifted, steps } from "../policies/common/local-grid.js";
import { Ground } from "../policies/common/memory-map.js";
import { Gear, Kind } from "../vocabulary.js";
import { isSafe, stepsToCover } from "./safety.js";
import { Activity, type Intent, intentAt, type Member, type Team } from "./team.js";
import { watchForWork } from "./territory.js";

/** Unknown ground around a cell is sampled at these offsets, in rows and in columns. */
const SAMPLES = [-4, -2, 0, 2, 4];
const SAMPLE_STEPS = SAMPLES.flatMap((rows) => SAMPLES.map((columns) => shifted(0, rows, columns)));
const MOST_GAIN = SAMPLE_STEPS.length;
/** While the base is being looked for, each step away from it counts as this many ticks. */
const HOMING = 2;
/** Unknown ground at another explorer's very goal keeps this part of its worth. */
const LEAST_SHARE = 0.1;

/** A place to explore, and how much it shows for each tick spent. */
interface Prospect {
  cell: number;
  worth: number;
}

/** Whether a cell lies in the part of the map to explore. */
export type Region = (cell: number) => boolean;

function knowsBase({ map }: Team): boolean {
  return [Kind.Hub, Kind.Chest, Kind.AlignerStation, Kind.MinerStation].every((kind) => map.all(kind).length > 0);
}

function unknownAround({ map: { ground } }: Team, cell: number): number {
  let count = 0;
  for (let at = 0; at < MOST_GAIN; at++) count += +(ground[cell + SAMPLE_STEPS[at]] === Ground.Unknown);
  return count;
}

/** Aligners cannot take what lies far beyond cover, and walking there is slow. Only scouts and idlers go. */
function leashOf(team: Team, { gear }: Member): number {
  if (!knowsBase(team) || gear === Gear.Scout || (gear === Gear.None && team.isExplored))
    return Number.POSITIVE_INFINITY;
  return team.isExplored ? team.tuning.lateLeash : team.tuning.leash;
}

function returnPercent({ tuning }: Team, { gear }: Member): number {
  if (gear === Gear.None) return tuning.bareReturn;
  return gear === Gear.Scout ? 0 : tuning.gearedReturn;
}

/** Makes a cell the best prospect if it shows more for the walk, away from where teammates are going. */
function appraiser(
  team: Team,
  member: Member,
  best: Prospect,
  region: Region | undefined,
): (cell: number, ticks: number, isGuess: boolean) => void {
  const { map, tuning } = team;
  const goals = team.members.filter(
    ({ intent }) => intent.activity === Activity.Explore || intent.activity === Activity.Align,
  );
  const home = knowsBase(team) ? NO_CELL : (map.all(Kind.Hub)[0]?.cell ?? member.start);
  const leastGain = team.isExplored || home !== NO_CELL ? 1 : tuning.leastGain;
  const returnWeight = returnPercent(team, member) / 100;
  const leash = leashOf(team, member);
  return (cell, ticks, isGuess) => {
    const out = ticks + tuning.exploreBase;
    if (MOST_GAIN / out <= best.worth || region?.(cell) === false) return;
    const gain = unknownAround(team, cell);
    if (gain < leastGain || gain / out <= best.worth) return;
    const beyondCover = stepsToCover(team, cell);
    if (beyondCover > leash) return;
    const exposure = isGuess ? beyondCover : team.finder.exposureAt(cell);
    const back = home === NO_CELL ? exposure * returnWeight : HOMING * steps(cell, home);
    let worth = gain / (out + back + (isGuess ? (beyondCover * tuning.exposedPercent) / 100 : 0));
    for (const { intent } of goals)
      worth *= Math.min(1, LEAST_SHARE + distance(cell, intent.target) / tuning.exploreSpacing);
    if (worth <= best.worth || !isSafe(team, member, cell)) return;
    best.cell = cell;
    best.worth = worth;
  };
}

/** The best edge of the known ground. The walk to a near one is searched; that to a far one is guessed until chosen. */
function bestFrontier(team: Team, member: Member, region?: Region): number {
  const { finder, map, tuning } = team;
  const best = { cell: NO_CELL, worth: 0 };
  const appraise = appraiser(team, member, best, region);
  finder.begin(map, member);
  for (let cell = finder.next(); cell !== NO_CELL && finder.ticksSearched() <= tuning.nearTicks; cell = finder.next()) {
    if (map.ground[cell] === Ground.Unknown) appraise(cell, finder.ticksTo(cell), false);
  }
  const near = best.cell;
  for (const cell of team.frontier.from(member.cell)) {
    appraise(cell, (Math.max(tuning.nearTicks, steps(member.cell, cell)) * tuning.detourPercent) / 100, true);
  }
  if (best.cell === near) return near;
  finder.aim(map, member, [best.cell]);
  return finder.find((cell) => cell === best.cell);
}

export function mayExplore({ isExplored, tick, exploresAt }: Team): boolean {
  return !isExplored || tick >= exploresAt;
}

export function planExplore(team: Team, member: Member): Intent | undefined {
  if (!mayExplore(team)) return undefined;
  const intent = planExploreIn(team, member);
  if (intent === undefined) {
    team.isExplored = true;
    team.exploresAt = team.tick + team.tuning.exploreAgainTicks;
  }
  return intent;
}

/** Searches every time, and draws no conclusion for the team if it finds nothing. */
export function planExploreIn(team: Team, member: Member, region?: Region): Intent | undefined {
  const { finder, tuning } = team;
  const goal = bestFrontier(team, member, region);
  if (goal === NO_CELL) return undefined;
  const hasNewWork = watchForWork(team, member);
  const expires =
    team.tick +
    Math.max(tuning.exploreTicks, Math.min(tuning.longestGoalTicks, finder.ticksTo(goal) - tuning.exploreTicks));
  const leastGain = Math.min(tuning.spentGain, unknownAround(team, goal));
  const isDone = (): boolean => member.route.length <= 1 || unknownAround(team, goal) < leastGain || hasNewWork();
  return intentAt(team, member, goal, { activity: Activity.Explore, expires, isDone });
}
