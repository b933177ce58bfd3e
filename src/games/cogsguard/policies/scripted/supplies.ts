import { equipJob, gearAt, stationsFor } from "../../skills/gear.js";
import { heartsFrom, loadJob } from "../../skills/hearts.js";
import { Activity, type Intent, NO_INTENT, until } from "../../skills/team.js";
import { Gear, Kind } from "../../vocabulary.js";
import { ELEMENTS, priceOf, timesAffordable } from "../common/rules.js";
import type { Agent } from "./agent.js";
import { knows, type ScriptedTeam } from "./coordinator.js";
import { bestBuilding } from "./search.js";

/** In the first steps, the other roles leave the stations to scramblers. */
const SCRAMBLER_PRIORITY_STEPS = 25;
/** An agent that has waited this many steps at a chest explores instead. */
const HEART_TIMEOUT = 40;
/** Until this many miners have gear, its price is kept from other uses: they are the way to all the rest. */
const FIRST_MINERS = 2;

/** The stock, less the gear that agents are on their way to get. */
function unclaimedStock(team: ScriptedTeam): number[] {
  const left = [...team.stock];
  for (const { intent } of team.members) {
    const station = intent.activity === Activity.Equip ? team.map.at(intent.target) : undefined;
    if (station === undefined) continue;
    const price = priceOf(team.config, gearAt(station));
    for (const element of ELEMENTS) left[element] -= price[element];
  }
  return left;
}

/** The same, less the gear of the first miners. */
function spareStock(team: ScriptedTeam): number[] {
  const miners = team.members.filter(({ role }) => role === Gear.Miner);
  const equipped = miners.filter(
    ({ gear, intent }) => gear === Gear.Miner || intent.activity === Activity.Equip,
  ).length;
  const lacking = knows(team, Kind.MinerStation) ? Math.max(0, Math.min(miners.length, FIRST_MINERS) - equipped) : 0;
  const price = priceOf(team.config, Gear.Miner);
  return unclaimedStock(team).map((amount, element) => amount - lacking * price[element]);
}

function mustYield(team: ScriptedTeam, agent: Agent): boolean {
  if (team.tick >= SCRAMBLER_PRIORITY_STEPS || agent.role === Gear.Scrambler) return false;
  const waits = ({ role, gear }: Agent): boolean => role === Gear.Scrambler && gear === Gear.None;
  return knows(team, Kind.ScramblerStation) && team.members.some(waits);
}

export function planGear(team: ScriptedTeam, agent: Agent, gear: Gear): Intent | undefined {
  if (agent.gear === gear || agent.hp === 0) return undefined;
  if (mustYield(team, agent)) return { ...NO_INTENT, expires: team.tick + 1 };
  const price = priceOf(team.config, gear);
  if (timesAffordable(gear === Gear.Miner ? unclaimedStock(team) : spareStock(team), price) === 0) return undefined;
  const station = bestBuilding(team, agent, stationsFor(team, gear));
  return station && until(equipJob(team, agent, station), () => timesAffordable(team.stock, price) === 0);
}

export function hasHeartsToGive(team: ScriptedTeam): boolean {
  return heartsFrom(team, spareStock(team)) > 0;
}

/** Takes `load` hearts if the chest gives them at once, and waits only for the `least` that are of use. */
export function planHearts(team: ScriptedTeam, agent: Agent, least: number, load: number): Intent | undefined {
  const hasTimedOut = (): boolean => agent.heartWait >= HEART_TIMEOUT && !hasHeartsToGive(team);
  const chest = hasTimedOut() ? undefined : bestBuilding(team, agent, team.map.all(Kind.Chest));
  if (chest === undefined) return undefined;
  const most = Math.min(load, team.config.limits.heart);
  const isEmpty = (): boolean => !hasHeartsToGive(team);
  const isDone = (): boolean => agent.hearts >= most || (agent.hearts >= least && isEmpty()) || hasTimedOut();
  return loadJob(team, agent, chest, isDone, isEmpty, 1);
}
