// A job is a chain of skills: the first that can begin is the agent's intent. If none can, the job says why.
import { steps } from "../policies/common/local-grid.js";

import type { Building } from "../policies/common/memory-map.js";
import { limitOf, priceOf, timesAffordable } from "../policies/common/rules.js";
import { planExplore, planExploreIn } from "../skills/exploring.js";
import { canPayFor, planEquip, stationsFor } from "../skills/gear.js";
import { canLoad, fairLoad, heartsFrom, isArmed, planLoad } from "../skills/hearts.js";
import { minerToHelp, planDeposit, planHelp, planMine, supplies, yieldOf } from "../skills/mining.js";
import { isInDanger, planRetreat } from "../skills/safety.js";
import { Activity, claimant, type Intent, junctionsOf, NO_INTENT, until } from "../skills/team.js";
import { planAlign, planScramble } from "../skills/territory.js";
import { planTrace } from "../skills/tracing.js";
import { planWait, planWalk } from "../skills/walking.js";
import { planPatrol, planRest } from "../skills/watching.js";
import { EXTRACTOR_KINDS, Gear, Kind, Owner } from "../vocabulary.js";
import { directionOf } from "./atlas.js";
import type { Targets } from "./targets.js";
import { gearName } from "./words.js";
import { type Job, type JobName, newJob, type Obstacle, type Worker } from "./worker.js";

/** An agent this close to a chest fills up even if it has hearts left. */
const TOP_UP_STEPS = 6;
/** A miner with less than this part of its hold free deposits. */
const LEAST_ROOM = 1 / 5;
/** A miner with cargo and room walks at most this long to a further extractor. */
const TOP_UP_TICKS = 13;
/** With less than this of an element, the team lacks it. */
const LEAST_SUPPLY = 10;

type Step = Intent | Obstacle;
type Plan = (worker: Worker, job: Job, targets: Targets) => Step;

const NO_JOB: Obstacle = { reason: "it has no job" };

function isIntent(step: Step | undefined): step is Intent {
  return step !== undefined && "activity" in step;
}

/** Looks for a building of the base that a job needs. */
function lookFor(worker: Worker, what: string): Step {
  return planExplore(worker.team, worker) ?? { reason: `no ${what} is known` };
}

/** The stock may hold the price and still not pay, since gear that others are fetching comes first. */
function unpaid(what: string, isGone: () => boolean, isInStock: () => boolean): Obstacle {
  return {
    isGone,
    // The stock changes while the agent waits.
    get reason() {
      if (isGone()) return `the stock has just become enough for ${what}`;
      return isInStock() ? `earlier commands leave too little for ${what}` : `the stock cannot pay for ${what}`;
    },
  };
}

/** Undefined once the agent wears the gear. */
function equip(worker: Worker, gear: Gear): Step | undefined {
  const { team } = worker;
  if (worker.gear === gear) return undefined;
  const station = `${gearName(gear)} station`;
  if (stationsFor(team, gear).length === 0) return lookFor(worker, station);
  const isGone = (): boolean => canPayFor(team, gear);
  const isInStock = (): boolean => timesAffordable(team.stock, priceOf(team.config, gear)) > 0;
  if (!isGone()) return unpaid(`${gearName(gear)} gear`, isGone, isInStock);
  worker.role = gear;
  // A change of gear destroys cargo, and at 0 hp a station takes the price and gives nothing.
  const intent = planDeposit(team, worker) ?? (worker.hp === 0 ? planRetreat(team, worker) : planEquip(team, worker));
  if (intent === undefined) worker.role = worker.gear;
  return intent ?? lookFor(worker, `way to the ${station}`);
}

/** Undefined once the agent has the hearts to go on with. */
function arm(worker: Worker): Step | undefined {
  const { team } = worker;
  const chests = team.map.all(Kind.Chest);
  const isPassing = chests.some(({ cell }) => steps(cell, worker.cell) <= TOP_UP_STEPS);
  if (isArmed(team, worker)) return isPassing ? planLoad(team, worker, fairLoad) : undefined;
  const isGone = (): boolean => canLoad(team, worker, fairLoad);
  if (!isGone()) return unpaid("a heart", isGone, () => heartsFrom(team, team.stock) > 0);
  return planLoad(team, worker, fairLoad) ?? lookFor(worker, chests.length > 0 ? "way to a chest" : "chest");
}

function nearestFirst({ cell }: Worker, cells: readonly number[]): number[] {
  return [...cells].sort((one, other) => steps(one, cell) - steps(other, cell));
}

function firstIntent(cells: readonly number[], plan: (cell: number) => Intent | undefined): Intent | undefined {
  for (const cell of cells) {
    const intent = plan(cell);
    if (intent !== undefined) return intent;
  }
  return undefined;
}

/** Heads for a named junction, unless a teammate with the same orders does. Fails them if it can reach none. */
function captureNamed(worker: Worker, job: Job, targets: Targets): Intent | undefined {
  const { team } = worker;
  const isAligning = job.name === "align";
  const isFree = (cell: number): boolean => {
    const rival = claimant(team, worker, isAligning ? Activity.Align : Activity.Scramble, cell) as Worker | undefined;
    return !rival?.job?.targets.includes(cell);
  };
  const isReady = (cell: number): boolean => !isAligning || team.map.at(cell)?.owner === Owner.Neutral;
  const open = job.targets.filter((cell) => isFree(cell) && isReady(cell));
  const intent = firstIntent(nearestFirst(worker, open), (cell) =>
    (isAligning ? planAlign : planScramble)(team, worker, cell),
  );
  // A junction that is still to be taken may bring the others into reach.
  if (intent === undefined && open.length === job.targets.length) {
    targets.fail(worker, open, isAligning ? "no way is known on which its influence lasts" : "no way there is known");
  }
  return intent;
}

const align: Plan = (worker, job, targets) => {
  const { team } = worker;
  return (
    equip(worker, Gear.Aligner) ??
    arm(worker) ??
    planTrace(team, worker) ??
    captureNamed(worker, job, targets) ??
    planAlign(team, worker) ?? { reason: "no known neutral junction is in reach and free" }
  );
};

const scramble: Plan = (worker, job, targets) => {
  const { team } = worker;
  const step =
    equip(worker, Gear.Scrambler) ?? arm(worker) ?? captureNamed(worker, job, targets) ?? planScramble(team, worker);
  const isKnown = junctionsOf(team, Owner.Clips).length > 0;
  return step ?? { reason: `no Clips' junction is ${isKnown ? "in reach and free" : "known"}` };
};

function dig(worker: Worker, job: Job, targets: Targets): Intent | undefined {
  const { team } = worker;
  const hold = limitOf(team.config, worker.gear, "cargo");
  if (hold - worker.cargo <= hold * LEAST_ROOM) return undefined;
  const horizon = worker.cargo > 0 ? TOP_UP_TICKS : Number.POSITIVE_INFINITY;
  const named = firstIntent(nearestFirst(worker, job.targets), (target) =>
    planMine(team, worker, { wants: () => true, horizon, target }),
  );
  if (named !== undefined || (job.targets.length > 0 && worker.cargo > 0)) return named;
  const ready = job.targets.filter((cell) => (team.map.at(cell)?.readyAt ?? 0) <= team.tick);
  targets.fail(worker, ready, "no way there is known, or it gives this agent nothing");
  const wants = (element: number): boolean => job.elements.length === 0 || job.elements.includes(element);
  return planMine(team, worker, { wants, horizon });
}

/** A miner that is free to choose looks for an element that the team lacks, rather than pile up the others. */
function prospect(worker: Worker, job: Job): Intent | undefined {
  const { team } = worker;
  if (worker.cargo > 0 || job.targets.length + job.elements.length > 0) return undefined;
  const isReady = (extractor: Building): boolean =>
    yieldOf(team, worker, extractor, team.tick + steps(worker.cell, extractor.cell)) > 0;
  const isKnown = (element: number): boolean => team.map.all(EXTRACTOR_KINDS[element]).some(isReady);
  const supply = supplies(team);
  const known = supply.filter((_, element) => isKnown(element));
  const isLacking = supply.some((amount, element) => !isKnown(element) && amount < Math.min(LEAST_SUPPLY, ...known));
  return isLacking ? planExplore(team, worker) : undefined;
}

const mine: Plan = (worker, job, targets) => {
  const gearing = equip(worker, Gear.Miner);
  if (isIntent(gearing)) return gearing;
  const intent = prospect(worker, job) ?? dig(worker, job, targets) ?? planDeposit(worker.team, worker);
  if (intent !== undefined) return gearing?.isGone === undefined ? intent : until(intent, gearing.isGone);
  return worker.cargo > 0 ? lookFor(worker, "way to a hub") : { reason: "no extractor is in reach, ready and free" };
};

const explore: Plan = (worker, job, targets) => {
  const { team } = worker;
  const { direction } = job;
  const ahead = direction && planExploreIn(team, worker, (cell) => directionOf(team, cell) === direction);
  if (ahead !== undefined) return ahead;
  targets.endDirection(worker, job);
  // A scout reaches what others have given up on, so it searches whatever they have found.
  const far = worker.gear === Gear.Scout && worker.obstacle === undefined ? planExploreIn(team, worker) : undefined;
  return far ?? planExplore(team, worker) ?? { reason: "no unknown ground is in reach" };
};

const go: Plan = (worker, job, targets) => {
  const intent = planWalk(worker.team, worker, job.targets[0]);
  if (intent === undefined) targets.fail(worker, job.targets, "there is no way there");
  return intent ?? NO_JOB;
};

const PLANS: Readonly<Record<JobName, Plan>> = {
  mine,
  align,
  scramble,
  explore,
  scout: (worker, job, targets) => equip(worker, Gear.Scout) ?? explore(worker, job, targets),
  patrol: (worker) => planPatrol(worker.team, worker) ?? planRest(worker.team, worker),
  assist: (worker) =>
    planHelp(worker.team, worker) ?? {
      reason: "no miner nearby needs help",
      isGone: () => minerToHelp(worker.team, worker) !== undefined,
    },
  go,
  stop: () => NO_JOB,
};

function wait(worker: Worker): Intent {
  const { team, job } = worker;
  return job?.staysPut ? planWait(team, worker) : planRest(team, worker, worker.cell);
}

export function needsPlan(worker: Worker): boolean {
  const { team, intent, obstacle } = worker;
  if (team.tick >= intent.expires || worker.gear !== worker.before.gear || intent.isDone()) return true;
  if (intent.activity === Activity.Retreat) return false;
  return isInDanger(team, worker) || obstacle?.isGone?.() === true;
}

/** Gives the agent its next intent. */
export function plan(worker: Worker, job: Job, targets: Targets): void {
  const { team, intent: earlier } = worker;
  worker.intent = NO_INTENT;
  worker.role = worker.gear;
  const mustRetreat = isInDanger(team, worker);
  if (mustRetreat) targets.turnBack(worker, earlier.target);
  const retreat = mustRetreat ? planRetreat(team, worker) : undefined;
  const step = retreat ?? PLANS[job.name](worker, job, targets);
  const next = isIntent(step) ? step : PLANS[worker.fallback](worker, newJob(worker.fallback), targets);
  worker.obstacle = isIntent(step) ? undefined : step;
  worker.isIdle = !isIntent(next);
  worker.intent = isIntent(next) ? next : wait(worker);
}
