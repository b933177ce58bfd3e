// The skills that a policy chooses among. Their order gives their ids, so a new one goes last.
import { NO_CELL, steps } from "../policies/common/local-grid.js";
import type { Building } from "../policies/common/memory-map.js";
import { limitOf } from "../policies/common/rules.js";
import { ELEMENT_NAMES, EXTRACTOR_KINDS, GEAR_NAMES, Gear, Kind } from "../vocabulary.js";
import { mayExplore, planExplore } from "./exploring.js";
import { canPayFor, planEquip, stationsFor } from "./gear.js";
import { canLoad, fairLoad, heartsPerUse, type Load, planLoad } from "./hearts.js";
import { minerToHelp, planDeposit, planHelp, planMine, yieldOf } from "./mining.js";
import { isSafe, planRetreat, stepsToCover } from "./safety.js";
import { Activity, claimant, type Member, type Planner, type Team } from "./team.js";
import { junctionToAlign, junctionToScramble, planAlign, planScramble } from "./territory.js";
import { planTrace } from "./tracing.js";
import { planGoHome, planWait, planWalk, stepsHome } from "./walking.js";
import { junctionsToPatrol, planPatrol, planRest } from "./watching.js";

export const OUT_OF_REACH = Number.POSITIVE_INFINITY;

/** A percentage, so that one trip can bring two elements. */
const HALF_HOLD = 45;

export interface Skill {
  readonly name: string;
  readonly about: string;
  /** About how far it would lead, or `OUT_OF_REACH`. Most take the steps as if nothing were in the way, to save a search. */
  reach(team: Team, member: Member): number;
  readonly plan: Planner;
}

/** `accepts` is asked only about buildings that are nearer than the best so far, since it may be slow. */
function stepsToNearest(
  { cell }: Member,
  buildings: readonly Building[],
  accepts: (building: Building, steps: number) => boolean = () => true,
): number {
  let least = OUT_OF_REACH;
  for (const building of buildings) {
    const away = steps(cell, building.cell);
    if (away < least && accepts(building, away)) least = away;
  }
  return least;
}

/** For a building that the latest search has found. */
function ticksToFound({ finder }: Team, building: Building | undefined): number {
  return building === undefined ? OUT_OF_REACH : finder.ticksTo(building.cell);
}

/** With a target, the skill is a walk to it. */
function orWalk(plan: Planner, activity?: Activity): Planner {
  return (team, member, target) =>
    target === undefined ? plan(team, member) : planWalk(team, member, target, activity);
}

function takeGear(gear: Gear): Skill {
  const name = GEAR_NAMES[gear - Gear.Aligner];
  const canPay = (team: Team, member: Member): boolean => member.gear !== gear && canPayFor(team, gear);
  return {
    name: `take_${name}`,
    about: `Fetches the ${name}'s gear. Cargo that teammates carry counts toward its price, and gear on order against it.`,
    reach: (team, member) => (canPay(team, member) ? stepsToNearest(member, stationsFor(team, gear)) : OUT_OF_REACH),
    plan(team, member, target) {
      if (!canPay(team, member)) return undefined;
      member.role = gear;
      return planEquip(team, member, target);
    },
  };
}

function hasRoom({ config }: Team, { gear, cargo }: Member): boolean {
  return cargo < limitOf(config, gear, "cargo");
}

function stepsToElement(team: Team, member: Member, kind: Kind): number {
  if (!hasRoom(team, member)) return OUT_OF_REACH;
  const isOpen = (extractor: Building, away: number): boolean =>
    yieldOf(team, member, extractor, team.tick + away) > 0 &&
    !claimant(team, member, Activity.Mine, extractor.cell) &&
    isSafe(team, member, extractor.cell);
  return stepsToNearest(member, team.map.all(kind), isOpen);
}

function mineElement(element: number): Skill {
  return {
    name: `mine_${ELEMENT_NAMES[element]}`,
    about: `Mines about half a hold at the ${ELEMENT_NAMES[element]} extractor that gives the most for the walk.`,
    reach: (team, member) => stepsToElement(team, member, EXTRACTOR_KINDS[element]),
    plan: (team, member, target) =>
      planMine(team, member, { wants: (each) => each === element, target, portion: HALF_HOLD }),
  };
}

function fetchHearts(name: string, about: string, load: Load): Skill {
  const wanted: Load = (team, member) => (heartsPerUse(team, member.gear) > 0 ? load(team, member) : 0);
  return {
    name,
    about,
    reach: (team, member) =>
      canLoad(team, member, wanted) ? stepsToNearest(member, team.map.all(Kind.Chest)) : OUT_OF_REACH,
    plan: (team, member, target) => planLoad(team, member, wanted, target),
  };
}

function unlessThere(away: number): number {
  return away === 0 ? OUT_OF_REACH : away;
}

export const SKILLS: readonly Skill[] = [
  {
    name: "wait",
    about:
      "Goes on with its skill. With none, it stands for up to 8 ticks, until there is a deposit or news of a junction.",
    reach: () => 0,
    plan: planWait,
  },
  ...[Gear.Aligner, Gear.Scrambler, Gear.Miner, Gear.Scout].map(takeGear),
  {
    name: "mine",
    about: "Fills its hold at the extractor that gives the most of a scarce element for the walk.",
    reach: (team, member) => Math.min(...EXTRACTOR_KINDS.map((kind) => stepsToElement(team, member, kind))),
    plan: (team, member, target) => planMine(team, member, { wants: () => true, target }),
  },
  ...[...ELEMENT_NAMES.keys()].map(mineElement),
  {
    name: "help",
    about: "Stands by an extractor that gives a miner more for each agent around it.",
    reach(team, member) {
      const target = minerToHelp(team, member)?.intent.target ?? NO_CELL;
      return target === NO_CELL ? OUT_OF_REACH : steps(member.cell, target);
    },
    plan: planHelp,
  },
  {
    name: "deposit",
    about: "Takes its cargo to the nearest hub or junction of the Cogs.",
    reach: ({ map }, member) => (member.cargo > 0 ? stepsToNearest(member, map.depots) : OUT_OF_REACH),
    plan: planDeposit,
  },
  fetchHearts(
    "fetch_hearts",
    "An aligner or a scrambler takes its share of the hearts that the stock can give.",
    fairLoad,
  ),
  fetchHearts("fill_hearts", "The same, but it takes all that it can hold.", ({ config }) => config.limits.heart),
  {
    name: "align",
    about: "Takes the nearest neutral junction that no teammate reaches sooner. News of any junction ends it.",
    reach: (team, member) => ticksToFound(team, junctionToAlign(team, member)),
    plan: planAlign,
  },
  {
    name: "scramble",
    about: "Frees the nearest Clips' junction that no teammate reaches sooner.",
    reach: (team, member) => ticksToFound(team, junctionToScramble(team, member)),
    plan: planScramble,
  },
  {
    name: "explore",
    about: "Heads for unknown ground, away from teammates' goals, for up to 24 ticks.",
    reach: (team) => (mayExplore(team) ? 0 : OUT_OF_REACH),
    plan: orWalk(planExplore),
  },
  {
    name: "patrol",
    about: "Looks at the nearest junction that has not been seen since Clips last moved.",
    reach: (team, member) => stepsToNearest(member, junctionsToPatrol(team, member)),
    plan: planPatrol,
  },
  {
    name: "trace",
    about: "Looks for the source of a Clips' aura that it has felt, and that no known junction explains.",
    reach: (_, member) => (member.trace === undefined ? OUT_OF_REACH : 0),
    plan: orWalk(planTrace),
  },
  {
    name: "retreat",
    about: "Walks to the nearest Cogs' aura.",
    reach: (team, member) => unlessThere(stepsToCover(team, member.cell)),
    plan: orWalk(planRetreat, Activity.Retreat),
  },
  {
    name: "guard",
    about: "Takes a post among the junctions, apart from teammates with its gear, for up to 20 ticks.",
    reach: () => 0,
    plan: planRest,
  },
  {
    name: "go_home",
    about: "Walks back to the gear stations.",
    reach: (team, member) => unlessThere(stepsHome(team, member.cell)),
    plan: orWalk((team, member) => {
      const intent = planGoHome(team, member);
      return intent && { ...intent, activity: Activity.Walk, isDone: () => stepsHome(team, member.cell) === 0 };
    }),
  },
  {
    name: "go_to",
    about: "Walks to its target, and bumps a building there once. It needs a target, so no mask allows it.",
    reach: () => OUT_OF_REACH,
    plan: planWalk,
  },
];
