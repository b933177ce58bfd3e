import { byElement } from "../config/schema.js";
import type { Building } from "../policies/common/memory-map.js";
import { ELEMENTS, priceOf, timesAffordable } from "../policies/common/rules.js";
import { Gear, Kind } from "../vocabulary.js";
import { Activity, aimedAt, type Intent, intentAt, type Member, soonest, type Team } from "./team.js";

/** An agent that waits for the stock does so this far from the building, to leave its sides free. */
export const QUEUE_STEPS = 3;

/** The stock, with the cargo that is on its way if asked, less the price of the gear that is still to be fetched. */
export function spareElements(team: Team, withCargo: boolean): number[] {
  const spare = [...team.stock];
  for (const member of team.members) {
    if (withCargo) for (const element of ELEMENTS) spare[element] += member.elements[element];
    if (member.role === member.gear) continue;
    const price = priceOf(team.config, member.role);
    for (const element of ELEMENTS) spare[element] -= price[element];
  }
  return spare;
}

export function heartsFrom(team: Team, elements: readonly number[]): number {
  return team.stockHearts + timesAffordable(elements, byElement(team.config.heartPrice));
}

/** The hearts that one use of some gear takes. */
export function heartsPerUse({ config }: Team, gear: Gear): number {
  if (gear === Gear.Aligner) return config.junction.alignHearts;
  return gear === Gear.Scrambler ? config.junction.scrambleHearts : 0;
}

export function isArmed(team: Team, member: Member): boolean {
  return member.hearts >= heartsPerUse(team, member.gear);
}

/** How many hearts an agent is to leave the chest with. */
export type Load = (team: Team, member: Member) => number;

/** How many hearts the member should leave the chest with, so that those who come next get their share too. */
export function fairLoad(team: Team, member: Member): number {
  const { tuning, config } = team;
  const perUse = heartsPerUse(team, member.gear);
  if (member.gear === Gear.Scrambler) return Math.min(config.limits.heart, tuning.scramblerLoad * perUse);
  const takers = team.members.filter(
    (other) =>
      other === member ||
      (other.role === Gear.Aligner && (other.gear !== other.role || other.intent.activity === Activity.Load)),
  );
  const hearts = takers.reduce((sum, taker) => sum + taker.hearts, heartsFrom(team, spareElements(team, true)));
  const share = Math.max(tuning.leastLoad * perUse, Math.ceil(hearts / takers.length));
  return Math.min(config.limits.heart, tuning.load * perUse, share);
}

/** Whether the member holds fewer hearts than `load`, and the stock has one for it or soon will. */
export function canLoad(team: Team, member: Member, load: Load): boolean {
  return heartsFrom(team, spareElements(team, !isArmed(team, member))) > 0 && member.hearts < load(team, member);
}

/** Takes hearts until `isDone`, and waits `queueSteps` from the chest while it `isEmpty`. */
export function loadJob(
  team: Team,
  member: Member,
  chest: Building,
  isDone: () => boolean,
  isEmpty: () => boolean,
  queueSteps = QUEUE_STEPS,
): Intent {
  const mustWait = (): boolean => member.route.length <= queueSteps && isEmpty();
  return intentAt(team, member, chest.cell, { activity: Activity.Load, isDone, mustWait });
}

/** Fetches hearts until the member has `load`, or there are no more. */
export function planLoad(team: Team, member: Member, load: Load, target?: number): Intent | undefined {
  const isDone = (): boolean => !canLoad(team, member, load);
  const chest = isDone() ? undefined : soonest(team, member, aimedAt(team.map.all(Kind.Chest), target));
  return chest && loadJob(team, member, chest, isDone, () => heartsFrom(team, spareElements(team, false)) === 0);
}

/** Keeps the count of the stock's hearts. A chest that gave nothing shows that strangers took the rest. */
export function countStockHearts(team: Team, member: Member, bumpedChest: boolean): void {
  team.stockHearts = bumpedChest && member.heartsGained === 0 ? 0 : Math.max(0, team.stockHearts - member.heartsGained);
}
