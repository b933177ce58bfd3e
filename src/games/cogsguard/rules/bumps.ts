import type { Agent } from "../state/agent.js";
import type { Building } from "../state/building.js";
import { Tally } from "../state/fields.js";
import type { World } from "../state/world.js";
import { Gear, Item, Kind, Owner } from "../vocabulary.js";
import { useExtractor } from "./extractors.js";
import { heartRoom, removeGear } from "./inventory.js";

function deposit({ rules, stock }: World, agent: Agent): boolean {
  for (let element = Item.Oxygen; element <= Item.Silicon; element++) {
    const amount = Math.min(agent.amount(element), rules.stock.deposit, rules.stock.limit - stock.elements);
    agent.hold(element, agent.amount(element) - amount);
    stock.deposit(element, amount);
  }
  return true;
}

function align(world: World, agent: Agent, junction: Building): boolean {
  const { alignHearts, alignInfluence } = world.rules.junction;
  if (agent.gear !== Gear.Aligner || agent.influence < alignInfluence || agent.hearts < alignHearts) return false;
  agent.hold(Item.Heart, agent.hearts - alignHearts);
  agent.count(Tally.Aligned);
  world.setOwner(junction, Owner.Cogs);
  return true;
}

function scramble(world: World, agent: Agent, junction: Building): boolean {
  const { scrambleHearts } = world.rules.junction;
  if (agent.gear !== Gear.Scrambler || agent.hearts < scrambleHearts) return false;
  agent.hold(Item.Heart, agent.hearts - scrambleHearts);
  agent.count(Tally.Scrambled);
  world.setOwner(junction, Owner.Neutral);
  return true;
}

function useJunction(world: World, agent: Agent, junction: Building): boolean {
  if (junction.owner === Owner.Cogs) return deposit(world, agent);
  return junction.owner === Owner.Neutral ? align(world, agent, junction) : scramble(world, agent, junction);
}

/** Hands out a stocked heart, or else makes one. Making one costs its price even if the agent has no room. */
function useChest({ rules, stock }: World, agent: Agent): boolean {
  const taken = Math.min(1, heartRoom(rules, agent));
  if (stock.amount(Item.Heart) > 0) stock.withdraw(Item.Heart, taken);
  else if (stock.canPay(rules.heartPrice)) stock.pay(rules.heartPrice);
  else return false;
  agent.hold(Item.Heart, agent.hearts + taken);
  return true;
}

/** An agent at 0 hp is charged too, and gets nothing. */
function useStation({ rules, stock }: World, agent: Agent, gear: Gear): boolean {
  if (agent.gear === gear) return true;
  if (!stock.canPay(rules.gearPrices[gear])) return false;
  if (agent.gear !== Gear.None) removeGear(rules, agent);
  stock.pay(rules.gearPrices[gear]);
  if (agent.hp > 0) agent.wear(gear);
  return true;
}

/** Applies what moving into a building does, and says whether it succeeded. */
export function bump(world: World, agent: Agent, cell: number): boolean {
  const kind: Kind = world.grid[cell];
  if (kind === Kind.Hub) return deposit(world, agent);
  if (kind === Kind.Chest) return useChest(world, agent);
  if (kind === Kind.Junction) return useJunction(world, agent, world.buildingAt(cell));
  const extractor = world.rules.extractorOf[kind];
  if (extractor !== undefined) return useExtractor(world, agent, world.buildingAt(cell), extractor);
  return useStation(world, agent, world.rules.gearOf[kind]);
}
