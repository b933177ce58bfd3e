// One tick of a party: roles, then a skill for each member that needs one, then its move.
import { byElement } from "../../config/schema.js";
import { planExplore } from "../../skills/exploring.js";
import { planEquip } from "../../skills/gear.js";
import { fairLoad, heartsFrom, heartsPerUse, isArmed, planLoad } from "../../skills/hearts.js";
import { planDeposit, planHelp, planMine } from "../../skills/mining.js";
import { isInDanger, planRetreat } from "../../skills/safety.js";
import { Activity, type Intent, type Member, NO_INTENT } from "../../skills/team.js";
import { carryOn } from "../../skills/teams.js";
import { planAlign, planScramble } from "../../skills/territory.js";
import { planTrace, senseClips } from "../../skills/tracing.js";
import { planPatrol, planRest } from "../../skills/watching.js";
import { type Act, Gear, Kind } from "../../vocabulary.js";
import { steps } from "../common/local-grid.js";
import { limitOf, priceOf } from "../common/rules.js";
import { planRecall } from "./opening.js";
import { assignRoles } from "./roster.js";
import type { MarshalTeam } from "./tuning.js";

/** Roles are dealt this often: at short intervals while the team grows, and seldom after. */
const ROLE_TICKS = { exploring: 2, explored: 10 };
/** An agent this close to a chest fills up even if it has hearts left. */
const TOP_UP_STEPS = 6;
/** A miner with less than this part of its hold free deposits. */
const LEAST_ROOM = 1 / 5;

/** Starts a skill, if the marshal wants it now and it can begin. */
type Rule = (team: MarshalTeam, member: Member) => Intent | undefined;

const retreat: Rule = (team, member) => (isInDanger(team, member) ? planRetreat(team, member) : undefined);

/** Changing gear destroys cargo. */
const unload: Rule = (team, member) => (member.role !== member.gear ? planDeposit(team, member) : undefined);

/** Fetches hearts, if the member has none or is passing a chest. */
const load: Rule = (team, member) => {
  if (heartsPerUse(team, member.gear) === 0) return undefined;
  const isPassing = team.map.all(Kind.Chest).some(({ cell }) => steps(cell, member.cell) <= TOP_UP_STEPS);
  return isPassing || !isArmed(team, member) ? planLoad(team, member, fairLoad) : undefined;
};

/** Mines what the stock lacks, or brings home what has been mined. */
const mine: Rule = (team, member) => {
  const { config, tuning } = team;
  const hold = limitOf(config, member.gear, "cargo");
  const [heartPrice, gearPrice] = [byElement(config.heartPrice), priceOf(config, Gear.Aligner)];
  const limits = {
    wants: (element: number, supply: number) => supply < heartPrice[element] * tuning.stockTarget + gearPrice[element],
    horizon: member.cargo > 0 ? tuning.topUpTicks : Number.POSITIVE_INFINITY,
  };
  const trip = hold - member.cargo > hold * LEAST_ROOM ? planMine(team, member, limits) : undefined;
  return trip ?? planDeposit(team, member);
};

/** Miners mine. So does anyone with nothing to spend, if the team has no miner and no hearts to fetch. */
const supply: Rule = (team, member) => {
  if (member.gear === Gear.Miner) return mine(team, member);
  const isIdle = member.gear === Gear.None || !isArmed(team, member);
  if (!isIdle || team.members.some(({ role }) => role === Gear.Miner)) return planDeposit(team, member);
  const isPoor = heartsFrom(team, team.stock) < team.tuning.leastLoad || team.tick > team.tuning.openingTicks;
  return isPoor ? mine(team, member) : undefined;
};

const alignNear: Rule = (team, member) =>
  team.isExplored ? undefined : planAlign(team, member, undefined, team.tuning.alignTicks);

/** An agent that has not seen the hub looks for it first, since that is how it joins the others. */
const findHub: Rule = (team, member) => (team.map.all(Kind.Hub).length === 0 ? planExplore(team, member) : undefined);

const helpIfBare: Rule = (team, member) => (member.gear === Gear.None ? planHelp(team, member) : undefined);

/** Once the map is known, what is left of it to explore matters less than the junctions. */
const exploreFirst: Rule = (team, member) => (team.isExplored ? undefined : planExplore(team, member));

/** A member takes the first skill that begins, in this order. */
const RULES: readonly Rule[] = [
  retreat,
  unload,
  planEquip,
  load,
  planTrace,
  planScramble,
  alignNear,
  findHub,
  supply,
  helpIfBare,
  planRecall,
  exploreFirst,
  planAlign,
  planPatrol,
  planExplore,
];

function chooseSkill(team: MarshalTeam, member: Member): Intent {
  member.intent = NO_INTENT;
  for (const rule of RULES) {
    const intent = rule(team, member);
    if (intent !== undefined) return intent;
  }
  return planRest(team, member);
}

function needsSkill(team: MarshalTeam, member: Member): boolean {
  const { intent } = member;
  return (
    team.tick >= intent.expires || intent.isDone() || (intent.activity !== Activity.Retreat && isInDanger(team, member))
  );
}

function move(team: MarshalTeam, member: Member): Act {
  senseClips(team, member);
  if (needsSkill(team, member)) member.intent = chooseSkill(team, member);
  return carryOn(team, member);
}

/** Sets the `order` of every member. */
export function giveOrders(team: MarshalTeam): void {
  const { members } = team;
  // Gear that was lost, or worn before the team took over, must not be taken for gear that is on order.
  const hasNewGear = members.some(({ role, gear }) => role === Gear.None && gear !== Gear.None);
  if (hasNewGear || team.tick % (team.isExplored ? ROLE_TICKS.explored : ROLE_TICKS.exploring) === 0) assignRoles(team);
  for (const member of members) member.order = move(team, member);
}
