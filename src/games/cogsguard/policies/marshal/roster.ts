// Who wears which gear.

import { stationsFor } from "../../skills/gear.js";
import { heartsFrom, heartsPerUse, isArmed } from "../../skills/hearts.js";
import { junctionsOf, type Member, NO_INTENT } from "../../skills/team.js";
import { canBeAligned } from "../../skills/territory.js";
import { Gear, Kind, Owner } from "../../vocabulary.js";
import { nearest } from "../common/local-grid.js";
import { ELEMENTS, priceOf } from "../common/rules.js";
import type { MarshalTeam } from "./tuning.js";

/** The size of team for which the tuning counts agents. */
const NOMINAL_TEAM = 10;
/** A team smaller than this cannot spare a lasting miner and scrambler, so its members take turns. */
const FULL_TEAM = 5;

/** The team turns to guarding when it holds this share of the junctions that it knows. */
const GUARDED_SHARE = 0.8;

function stockWithCargo({ stock, members }: MarshalTeam): number[] {
  return stock.map((amount, element) => members.reduce((sum, member) => sum + member.elements[element], amount));
}

function smallTeamWishes(team: MarshalTeam, hearts: number): Gear[] {
  const { members, tuning } = team;
  const wears = (gear: Gear): boolean => members.some((member) => member.gear === gear);
  const hasWork = junctionsOf(team, Owner.Neutral).some((junction) => canBeAligned(team, junction));
  const canSpareOne = members.length > 1 || !hasWork || wears(Gear.Scrambler);
  const mustScramble = canSpareOne && junctionsOf(team, Owner.Clips).length > 0;
  // Mining starts while the stock can still pay for the gear, and goes on until the change has been worth it.
  const mustMine = hearts < (wears(Gear.Miner) ? tuning.stockTarget - tuning.leastLoad : 2 * tuning.load);
  return [
    ...(mustMine ? [Gear.Miner] : []),
    ...(mustScramble ? [Gear.Scrambler] : []),
    ...members.map(() => Gear.Aligner),
  ];
}

/** The gear that the team would like to wear, the most needed first. */
function wishes(team: MarshalTeam): Gear[] {
  const { tuning, members, map, config } = team;
  const hearts = members.reduce((sum, member) => sum + member.hearts, heartsFrom(team, stockWithCargo(team)));
  if (members.length < FULL_TEAM) return smallTeamWishes(team, hearts).slice(0, members.length);
  const some = (gear: Gear, inTen: number): Gear[] =>
    new Array(Math.max(Math.min(1, inTen), Math.round((inTen * members.length) / NOMINAL_TEAM))).fill(gear);
  const junctions = Math.max(map.all(Kind.Junction).length, team.isExplored ? 0 : tuning.junctions);
  const isPaidFor = hearts >= (junctions - junctionsOf(team, Owner.Cogs).length) * config.junction.alignHearts;
  const miners = some(Gear.Miner, isPaidFor ? 1 : tuning.miners);
  const hasEnemy = junctionsOf(team, Owner.Clips).length > 0;
  const held = junctionsOf(team, Owner.Cogs).length;
  const isGuarding = team.isExplored && config.clips.enabled && held >= GUARDED_SHARE * junctions;
  const scramblers = some(Gear.Scrambler, isGuarding ? tuning.guards : hasEnemy ? tuning.scramblers : 0);
  const wearers = members.filter((member) => member.gear === Gear.Scrambler).length;
  while (scramblers.length < Math.min(wearers, some(Gear.Scrambler, tuning.guards).length))
    scramblers.push(Gear.Scrambler);
  return [
    Gear.Miner,
    ...some(Gear.Aligner, tuning.firstAligners),
    ...miners.slice(1),
    ...some(Gear.Scout, team.isExplored ? 0 : tuning.scouts),
    ...scramblers,
    ...some(Gear.Aligner, NOMINAL_TEAM),
  ].slice(0, members.length);
}

/** Gives the wishes that are met already to those who wear the gear, and returns the rest. */
function keepWearers(team: MarshalTeam, free: Member[]): Gear[] {
  return wishes(team).filter((gear) => {
    const wearers = free.filter((member) => member.gear === gear);
    const keeper =
      wearers.find((member) => member.role === gear && member.hearts + member.cargo > 0) ??
      wearers.find((member) => member.role === gear) ??
      wearers[0];
    if (keeper === undefined) return true;
    free.splice(free.indexOf(keeper), 1);
    setRole(keeper, gear);
    return false;
  });
}

function setRole(member: Member, role: Gear): void {
  if (member.role !== role) member.intent = NO_INTENT;
  member.role = role;
}

/** Sends the nearest free members for the gear that is missing, as far as the stock and the cargo will pay. */
export function assignRoles(team: MarshalTeam): void {
  const free = [...team.members];
  const budget = stockWithCargo(team);
  let heartsOwed = team.members.filter((member) => !isArmed(team, member)).length * team.tuning.leastLoad;
  for (const gear of keepWearers(team, free)) {
    const [station] = stationsFor(team, gear);
    const price = priceOf(team.config, gear);
    const rest = budget.map((amount, element) => amount - price[element]);
    const hearts = heartsPerUse(team, gear) * (gear === Gear.Aligner ? team.tuning.leastLoad : 1);
    const isUrgent = gear === Gear.Aligner || team.tick > team.tuning.recallUntil;
    const isFirst = isUrgent && !team.members.some((member) => member.role === gear && !free.includes(member));
    const lacksHearts = hearts > 0 && heartsFrom(team, rest) < (isFirst ? 0 : heartsOwed + hearts);
    if (station === undefined || rest.some((amount) => amount < 0) || lacksHearts) continue;
    const sent = free.filter((member) => member.role === gear);
    const chosen = nearest(sent.length > 0 ? sent : free, station.cell);
    if (chosen === undefined) break;
    free.splice(free.indexOf(chosen), 1);
    setRole(chosen, gear);
    heartsOwed += hearts;
    for (const element of ELEMENTS) budget[element] = rest[element];
  }
  for (const member of free) setRole(member, member.gear);
}
