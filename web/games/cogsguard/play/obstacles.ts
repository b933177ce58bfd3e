// Says in words what the rules would make of a move or a bump. A test holds it to the engine.

import type { Place } from "../../../../src/core/policy.js";
import { counted, listed } from "../../../../src/core/words.js";
import { fullOutput, waitOf } from "../../../../src/games/cogsguard/rules/extractors.js";
import { cargoRoom } from "../../../../src/games/cogsguard/rules/inventory.js";
import type { ExtractorRules } from "../../../../src/games/cogsguard/rules/rulebook.js";
import type { Agent } from "../../../../src/games/cogsguard/state/agent.js";
import type { Building } from "../../../../src/games/cogsguard/state/building.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { ELEMENT_NAMES, Gear, Item, Kind, Owner } from "../../../../src/games/cogsguard/vocabulary.js";
import { buildingAt, kindAt, tileAfter, tileOf } from "../tiles.js";
import { gearName } from "../words.js";

/** How many more of each element the stock needs for a price. */
export function shortfall({ stock }: World, price: readonly number[]): number[] {
  return price.map((amount, element) => Math.max(0, amount - stock.amount(Item.Oxygen + element)));
}

export function shortfallText(world: World, price: readonly number[]): string {
  const parts = shortfall(world, price).flatMap((amount, at) => (amount > 0 ? [`${amount} ${ELEMENT_NAMES[at]}`] : []));
  return listed(parts);
}

/** What the stock must pay for an agent to use a station or a chest now, if anything. */
export function priceAt({ rules, stock }: World, agent: Agent, { kind }: Building): readonly number[] {
  if (kind === Kind.Chest) return stock.amount(Item.Heart) > 0 ? [] : rules.heartPrice;
  return rules.gearOf[kind] === agent.gear ? [] : rules.gearPrices[rules.gearOf[kind]];
}

function junctionObstacle(world: World, agent: Agent, { owner }: Building): string | undefined {
  const { alignHearts, alignInfluence, scrambleHearts } = world.rules.junction;
  if (owner === Owner.Cogs) return undefined;
  const [gear, hearts] = owner === Owner.Clips ? [Gear.Scrambler, scrambleHearts] : [Gear.Aligner, alignHearts];
  const junction = owner === Owner.Clips ? "A Clips' junction" : "A neutral junction";
  if (agent.gear !== gear) return `${junction} needs ${gearName(gear)} gear.`;
  if (agent.hearts < hearts) return `${junction} costs ${counted(hearts, "heart")}. Chests give them.`;
  if (owner === Owner.Clips || agent.influence >= alignInfluence) return undefined;
  return world.coverage.count(Owner.Clips, agent.row, agent.column) > 0
    ? "A Clips' aura drains your influence here. Their junction must be scrambled first."
    : "You are out of influence. It fills up in a Cogs' aura.";
}

function extractorObstacle(world: World, agent: Agent, extractor: Building, rules: ExtractorRules): string | undefined {
  if (!world.rules.tableExtractors) return undefined;
  if (extractor.left === 0) return "This extractor is spent.";
  if (cargoRoom(world.rules, agent) === 0) return "Your cargo is full. Deposit it at the hub or a Cogs' junction.";
  // The bump comes in the next tick.
  const wait = waitOf(world, extractor) - 1;
  const givesPart = rules.partial && fullOutput(world, extractor, rules) * (rules.cooldown - wait) >= rules.cooldown;
  if (wait > 0 && !givesPart) return `This extractor is cooling down, for ${counted(wait, "more tick")}.`;
  const isBeside = ({ row, column }: Agent): boolean =>
    Math.abs(row - extractor.row) <= 1 && Math.abs(column - extractor.column) <= 1;
  const payers = world.agents.filter((each) => each === agent || isBeside(each));
  const energy = payers.reduce((total, payer) => total + payer.energy, 0);
  return energy < rules.energy ? `This extractor needs ${rules.energy} energy from the agents around it.` : undefined;
}

/** Why a bump would fail, given the energy for it. */
export function bumpObstacle(world: World, agent: Agent, building: Building): string | undefined {
  const extractor = world.rules.extractorOf[building.kind];
  if (extractor !== undefined) return extractorObstacle(world, agent, building, extractor);
  if (building.kind === Kind.Junction) return junctionObstacle(world, agent, building);
  const price = priceAt(world, agent, building);
  return world.stock.canPay(price) ? undefined : `The team's stock is short of ${shortfallText(world, price)}.`;
}

/** Why a move into a tile next to the agent would fail, if the teammates stood still. */
export function moveObstacle(world: World, agent: Agent, tile: Place): string | undefined {
  const { moveEnergy } = world.rules.config.agent;
  const kind = kindAt(world, tile);
  if (kind === Kind.Wall) return "Rock is in the way.";
  if (agent.energy < moveEnergy) return `A move needs ${moveEnergy} energy. It comes back slowly outside Cogs' auras.`;
  if (kind === Kind.Agent) return "A teammate is in the way.";
  const building = buildingAt(world, tile);
  return building && bumpObstacle(world, agent, building);
}

/** `before` is the world of the tick before the move. */
export function whyMoveFailed(before: World, index: number, move: number): string {
  const agent = before.agents[index];
  return moveObstacle(before, agent, tileAfter(tileOf(agent), move)) ?? "Someone else got there first.";
}
