import type { Agent } from "../state/agent.js";
import type { Building } from "../state/building.js";
import type { World } from "../state/world.js";
import { Gear, type Item, Kind } from "../vocabulary.js";
import { cargoRoom, payEnergy } from "./inventory.js";
import type { ExtractorRules } from "./rulebook.js";

/** The 3 x 3 cells around a cell, itself included, numbered in reading order. */
const BLOCK_CELLS = 9;

function cellOfBlock(world: World, centre: number, place: number): number {
  return centre + (((place / 3) | 0) - 1) * world.stride + (place % 3) - 1;
}

/** How many agents are in the eight cells around an extractor. */
export function crowdAround(world: World, extractor: Building): number {
  const { grid, stride } = world;
  let crowd = 0;
  for (let middle = extractor.cell - stride; middle <= extractor.cell + stride; middle += stride) {
    for (let cell = middle - 1; cell <= middle + 1; cell++) if (grid[cell] === Kind.Agent) crowd++;
  }
  return crowd;
}

export function waitOf(world: World, extractor: Building): number {
  return Math.max(0, extractor.readyAt - world.tick);
}

/** What a table extractor gives an agent without miner gear, when it is ready. */
export function fullOutput(world: World, extractor: Building, rules: ExtractorRules): number {
  if (rules.synergy === 0) return rules.output;
  const helpers = Math.max(0, Math.min(crowdAround(world, extractor), world.rules.extractors.synergyAgents) - 1);
  return ((rules.output * (100 + rules.synergy * helpers)) / 100) | 0;
}

/** What each agent of a block has left to offer. It holds nothing between bumps. */
const unspent = new Int32Array(BLOCK_CELLS);

/** The agents around an extractor pay `cost` one unit at a time, from the user on. False if they cannot. */
function shareEnergyCost(world: World, extractor: Building, user: Agent, cost: number): boolean {
  let total = 0;
  let dealer = 0;
  for (let place = 0; place < BLOCK_CELLS; place++) {
    const cell = cellOfBlock(world, extractor.cell, place);
    unspent[place] = world.grid[cell] === Kind.Agent ? world.agentAt(cell).energy : 0;
    total += unspent[place];
    if (cell === user.cell) dealer = place;
  }
  if (total < cost) return false;

  for (let owed = cost; owed > 0; dealer = (dealer + 1) % BLOCK_CELLS) {
    if (unspent[dealer] > 0) {
      unspent[dealer]--;
      owed--;
    }
  }
  for (let place = 0; place < BLOCK_CELLS; place++) {
    const cell = cellOfBlock(world, extractor.cell, place);
    if (world.grid[cell] !== Kind.Agent) continue;
    const payer = world.agentAt(cell);
    payEnergy(world.rules, payer, payer.energy - unspent[place]);
  }
  return true;
}

/** Adds what fits of `offered` to the agent's cargo, and returns that amount. */
function collect(world: World, agent: Agent, element: Item, offered: number): number {
  const amount = Math.min(offered, cargoRoom(world.rules, agent));
  agent.hold(element, agent.amount(element) + amount);
  return amount;
}

function useTableExtractor(world: World, agent: Agent, extractor: Building, rules: ExtractorRules): boolean {
  const wait = waitOf(world, extractor);
  if (extractor.left === 0 || (wait > 0 && !rules.partial) || cargoRoom(world.rules, agent) === 0) return false;
  const full = fullOutput(world, extractor, rules);
  const output = wait === 0 ? full : Math.floor((full * (rules.cooldown - wait)) / rules.cooldown);
  if (output === 0) return false;
  if (rules.energy > 0 && !shareEnergyCost(world, extractor, agent, rules.energy)) return false;

  collect(
    world,
    agent,
    rules.element,
    agent.gear === Gear.Miner ? output * world.rules.extractors.minerFactor : output,
  );
  extractor.left--;
  extractor.readyAt = world.tick + rules.cooldown;
  world.touch(extractor);
  return true;
}

export function useExtractor(world: World, agent: Agent, extractor: Building, rules: ExtractorRules): boolean {
  if (world.rules.tableExtractors) return useTableExtractor(world, agent, extractor, rules);
  const { output, minerOutput } = world.rules.extractors.simple;
  const offered = Math.min(agent.gear === Gear.Miner ? minerOutput : output, extractor.left);
  const taken = collect(world, agent, rules.element, offered);
  extractor.left -= taken;
  if (taken > 0) world.touch(extractor);
  return true;
}
