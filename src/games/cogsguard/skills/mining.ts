import { distance, NO_CELL, nearest, steps } from "../policies/common/local-grid.js";
import { type Building, Ground } from "../policies/common/memory-map.js";
import { limitOf } from "../policies/common/rules.js";
import { ELEMENT_NAMES, EXTRACTOR_KINDS, Gear, Owner } from "../vocabulary.js";
import { spareElements } from "./hearts.js";
import { isSafe } from "./safety.js";
import { Activity, aimedAt, claimant, type Intent, intentAt, type Member, soonest, type Team } from "./team.js";

/** Added to a trip's ticks, and to an element's supply, so that neither counts for too much when small. */
const TRIP_BASE = 10;
const SUPPLY_BASE = 4;

export function elementOf(extractor: Building): number {
  return EXTRACTOR_KINDS.indexOf(extractor.kind);
}

/** What the member could take from an extractor at a tick, if it had the room. */
export function yieldOf({ config }: Team, member: Member, extractor: Building, tick: number): number {
  const { extractors } = config;
  if (extractors.model === "simple" || extractor.left === 0) return extractor.left;
  const { output, cooldown, partial, energy } = extractors[ELEMENT_NAMES[elementOf(extractor)]];
  const factor = member.gear === Gear.Miner ? extractors.minerFactor : 1;
  const wait = Math.max(0, extractor.readyAt - tick);
  if (energy > limitOf(config, member.gear, "energy")) return 0;
  if (cooldown === 0) return output * factor * extractor.left;
  if (wait === 0) return output * factor;
  return partial ? Math.floor((output * (cooldown - wait)) / cooldown) * factor : 0;
}

/** The elements that the team has, carries or is about to mine. */
export function supplies(team: Team): number[] {
  const supply = spareElements(team, true);
  for (const { intent } of team.members) {
    const extractor = intent.activity === Activity.Mine ? team.map.at(intent.target) : undefined;
    if (extractor !== undefined) supply[elementOf(extractor)] += intent.amount;
  }
  return supply;
}

interface Trip {
  readonly extractor: Building;
  readonly amount: number;
  readonly worth: number;
}

/** Which extractors a miner may choose from. */
export interface MiningLimits {
  /** `supply` is what the team has of the element, carries or is about to mine. */
  wants(element: number, supply: number): boolean;
  /** The most ticks of walking. */
  readonly horizon?: number;
  readonly target?: number;
  /** The most of its hold that it fills, as a percentage. */
  readonly portion?: number;
}

/** The extractor that gives the most of a scarce element for the time. */
function bestTrip(team: Team, member: Member, room: number, limits: MiningLimits): Trip | undefined {
  const { finder, map } = team;
  const { horizon = Number.POSITIVE_INFINITY, target } = limits;
  const supply = supplies(team);
  const isWanted = supply.map((amount, element) => limits.wants(element, amount));
  const worthOf = (element: number, amount: number): number => {
    const had = Math.max(0, supply[element]) + SUPPLY_BASE;
    return isWanted[element] ? amount / (had * (had + amount)) : 0;
  };
  const most = Math.max(...supply.map((_, element) => worthOf(element, room)));
  if (most === 0) return undefined;
  let best: Trip | undefined;
  finder.begin(map, member);
  for (let cell = finder.next(); cell !== NO_CELL; cell = finder.next()) {
    if (map.ground[cell] !== Ground.Building) continue;
    const ticks = finder.ticksTo(cell);
    if (ticks > horizon || most / (ticks + TRIP_BASE) < (best?.worth ?? 0)) break;
    const extractor = map.at(cell);
    if (extractor === undefined || elementOf(extractor) < 0) continue;
    if (target === undefined ? claimant(team, member, Activity.Mine, cell) : cell !== target) continue;
    const amount = Math.min(room, yieldOf(team, member, extractor, team.tick + ticks));
    const back = steps(cell, nearest(map.depots, cell)?.cell ?? cell);
    const worth = worthOf(elementOf(extractor), amount) / (ticks + back + TRIP_BASE);
    if (worth > (best?.worth ?? 0) && (cell === target || isSafe(team, member, cell)))
      best = { extractor, amount, worth };
  }
  return best;
}

function helpersOf(team: Team, extractor: number): Member[] {
  return team.members.filter(
    ({ intent }) => intent.activity === Activity.Help && distance(intent.target, extractor) === 1,
  );
}

export function mineJob(team: Team, member: Member, extractor: Building, amount: number): Intent {
  const { cargo } = member;
  const { extractors } = team.config;
  const isOneUse = extractors.model === "table" && extractors[ELEMENT_NAMES[elementOf(extractor)]].cooldown > 0;
  const arrival = team.tick + team.finder.ticksTo(extractor.cell);
  return intentAt(team, member, extractor.cell, {
    activity: Activity.Mine,
    amount,
    isDone: () =>
      member.cargo >= cargo + (isOneUse ? 1 : amount) ||
      yieldOf(team, member, extractor, Math.max(arrival, team.tick)) === 0,
    mustWait: () =>
      member.route.length === 1 &&
      team.tick < arrival + team.tuning.helperSlack &&
      helpersOf(team, extractor.cell).some((helper) => distance(helper.cell, extractor.cell) > 1),
  });
}

export function depositJob(team: Team, member: Member, depot: Building): Intent {
  const isDone = (): boolean => member.cargo === 0 || depot.owner !== Owner.Cogs;
  return intentAt(team, member, depot.cell, { activity: Activity.Deposit, isDone });
}

export function planDeposit(team: Team, member: Member, target?: number): Intent | undefined {
  const depot = member.cargo > 0 ? soonest(team, member, aimedAt(team.map.depots, target)) : undefined;
  return depot && depositJob(team, member, depot);
}

export function planMine(team: Team, member: Member, limits: MiningLimits): Intent | undefined {
  const hold = limitOf(team.config, member.gear, "cargo");
  const room = Math.min(hold - member.cargo, Math.ceil((hold * (limits.portion ?? team.tuning.portion)) / 100));
  const trip = bestTrip(team, member, room, limits);
  return trip && mineJob(team, member, trip.extractor, trip.amount);
}

function needsHelp(team: Team, member: Member, { intent }: Member): boolean {
  const { extractors } = team.config;
  const extractor =
    intent.activity === Activity.Mine && extractors.model === "table" ? team.map.at(intent.target) : undefined;
  if (extractor === undefined || extractors[ELEMENT_NAMES[elementOf(extractor)]].synergy === 0) return false;
  const isInTime = team.tick + steps(member.cell, intent.target) <= intent.arrival + team.tuning.helperSlack;
  return (
    isInTime && helpersOf(team, intent.target).length < Math.min(team.tuning.helpers, extractors.synergyAgents - 1)
  );
}

/** A miner whose extractor gives more for each agent around it, and which the member can reach in time. */
export function minerToHelp(team: Team, member: Member, target?: number): Member | undefined {
  const isMeant = (other: Member): boolean =>
    other !== member && (target ?? other.intent.target) === other.intent.target;
  return team.members.find((other) => other.gear === Gear.Miner && isMeant(other) && needsHelp(team, member, other));
}

export function planHelp(team: Team, member: Member, target?: number): Intent | undefined {
  const miner = minerToHelp(team, member, target);
  if (miner === undefined) return undefined;
  const { intent, route } = miner;
  const isPlace = (cell: number): boolean =>
    distance(cell, intent.target) === 1 &&
    team.map.ground[cell] === Ground.Open &&
    !route.includes(cell) &&
    claimant(team, member, Activity.Help, cell) === undefined;
  team.finder.begin(team.map, member);
  const place = team.finder.find(isPlace);
  if (place === NO_CELL) return undefined;
  return intentAt(team, member, place, {
    activity: Activity.Help,
    isDone: () => miner.intent.target !== intent.target,
  });
}
