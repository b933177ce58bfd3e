import { depositJob, elementOf, mineJob } from "../../skills/mining.js";
import { Activity, claimant, type Intent, until } from "../../skills/team.js";
import { ELEMENT_NAMES, EXTRACTOR_KINDS, Gear } from "../../vocabulary.js";
import { safeRange } from "../common/cover.js";
import { nearest, steps } from "../common/local-grid.js";
import type { Building } from "../common/memory-map.js";
import { limitOf } from "../common/rules.js";
import type { Agent } from "./agent.js";
import type { ScriptedTeam } from "./coordinator.js";
import { planFrontier } from "./exploring.js";
import { isSafe } from "./safety.js";
import { bestBuilding, UNFIT } from "./search.js";

/** The element of each miner in turn. The first is what the gear of the others needs. */
const PREFERENCES = (["germanium", "carbon", "oxygen", "silicon"] as const).map((name) => ELEMENT_NAMES.indexOf(name));
/** A miner turns to the scarcest element when the stock has this many holds more of its own. */
const SURPLUS_HOLDS = 0.5;
/** In ticks of walking: what a miner gives to get the element that it wants, and for each step nearer a depot. */
const OTHER_ELEMENT_PENALTY = 60;
const DEPOT_STEP_PENALTY = 2;
/** When its extractor gives no more, a miner whose hold is this full deposits. */
const WORTH_DEPOSITING = 0.4;

function wantedElement(team: ScriptedTeam, agent: Agent, hold: number): number {
  const { stock } = team;
  const least = Math.min(...stock);
  const rank = team.members.filter(({ role }) => role === Gear.Miner).indexOf(agent);
  const preferred = PREFERENCES[Math.max(0, rank) % PREFERENCES.length];
  return rank >= 0 && stock[preferred] - least < hold * SURPLUS_HOLDS ? preferred : stock.indexOf(least);
}

function energyNeeded({ config }: ScriptedTeam, extractor: Building): number {
  const { extractors } = config;
  return extractors.model === "table" ? extractors[ELEMENT_NAMES[elementOf(extractor)]].energy : 0;
}

function isReady(team: ScriptedTeam, agent: Agent, extractor: Building): boolean {
  const canPay = energyNeeded(team, extractor) <= limitOf(team.config, agent.gear, "energy");
  return canPay && extractor.left > 0 && extractor.readyAt <= team.tick;
}

function planExtraction(team: ScriptedTeam, agent: Agent, hold: number): Intent | undefined {
  const { map, stock } = team;
  const wanted = wantedElement(team, agent, hold);
  const least = Math.min(...stock);
  const candidates = EXTRACTOR_KINDS.flatMap((kind) => map.all(kind)).filter(
    (extractor) => isReady(team, agent, extractor) && !claimant(team, agent, Activity.Mine, extractor.cell),
  );
  const penalty = (extractor: Building): number => {
    const { cell } = extractor;
    if (!isSafe(team, agent, cell)) return UNFIT;
    const element = elementOf(extractor);
    const haul = steps(cell, nearest(map.depots, cell)?.cell ?? cell) * DEPOT_STEP_PENALTY;
    return haul + (element === wanted ? 0 : OTHER_ELEMENT_PENALTY + stock[element] - least);
  };
  // Other elements are of no use without the one that is missing, so it is better to look for that.
  const isMissing = stock[wanted] === least && !map.all(EXTRACTOR_KINDS[wanted]).some(({ left }) => left > 0);
  const search = isMissing && agent.cargo === 0 ? planFrontier(team, agent) : undefined;
  if (search !== undefined) return search;
  const extractor = bestBuilding(team, agent, candidates, penalty, safeRange(team, agent));
  if (extractor === undefined) return undefined;
  const job = until(mineJob(team, agent, extractor, hold - agent.cargo), () => !isReady(team, agent, extractor));
  // A bump that failed for want of energy would count against the extractor.
  const isTired = (): boolean => agent.energy < energyNeeded(team, extractor);
  return { ...job, mustWait: () => steps(agent.cell, extractor.cell) === 1 && isTired() };
}

/** Takes any cargo to the nearest hub or Cogs' junction. */
export function planDeposit(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const depot = agent.cargo > 0 ? bestBuilding(team, agent, team.map.depots) : undefined;
  return depot && depositJob(team, agent, depot);
}

/** Fills the hold, with or without a miner's gear, and empties it. */
export function planMining(team: ScriptedTeam, agent: Agent): Intent | undefined {
  const hold = limitOf(team.config, agent.gear, "cargo");
  const extraction = agent.cargo < hold * WORTH_DEPOSITING ? planExtraction(team, agent, hold) : undefined;
  return extraction ?? planDeposit(team, agent);
}
