import { copyMap, thingCells } from "../map/copy.js";
import type { MapGrid } from "../map/grid.js";
import type { Agent } from "../state/agent.js";
import type { World } from "../state/world.js";
import { ELEMENT_NAMES, GEAR_NAMES, Gear, ITEM_NAMES, Item, Kind, OWNER_NAMES, Owner, Sight } from "../vocabulary.js";

function addBuilding(world: World, cell: number, kind: Kind): void {
  const { rules } = world;
  const building = world.addBuilding(cell);
  const extractor = rules.extractorOf[kind];
  if (extractor !== undefined) building.left = rules.tableExtractors ? extractor.uses : rules.extractors.simple.amount;
  else if (kind === Kind.Junction) world.territory.addJunction(Owner.Neutral);
  else building.owner = Owner.Cogs;
}

function layMap(world: World, map: MapGrid): void {
  const { grid, stride } = world;
  const count = copyMap(map, grid, world.cellAt(0, 0), stride);
  let agents = 0;
  for (let at = 0; at < count; at++) {
    const cell = thingCells[at];
    const kind: Kind = grid[cell];
    if (kind !== Kind.Agent) addBuilding(world, cell, kind);
    else world.agents[agents++].startAt(((cell / stride) | 0) - Sight.Radius, (cell % stride) - Sight.Radius, cell);
  }
}

function equip(agent: Agent, inventory: Readonly<Record<string, number>>): void {
  for (let item: number = Item.Energy; item <= Item.Silicon; item++) agent.hold(item, inventory[ITEM_NAMES[item]]);
  for (let gear = Gear.Aligner; gear <= Gear.Scout; gear++) {
    if (inventory[GEAR_NAMES[gear - Gear.Aligner]] > 0) agent.wear(gear);
  }
}

/** Sets up tick 0 on a map that has exactly the world's size and number of agents. */
export function startEpisode(world: World, map: MapGrid): void {
  const { agent: initial, stock, start } = world.rules.config;
  world.clear();
  layMap(world, map);
  world.refresh();

  world.stock.deposit(Item.Heart, stock.heart);
  for (let element = Item.Oxygen; element <= Item.Silicon; element++) {
    world.stock.deposit(element, stock[ELEMENT_NAMES[element - Item.Oxygen]]);
  }
  for (let index = 0; index < world.agents.length; index++) {
    const agent = world.agents[index];
    if (index < start.inventories.length) {
      equip(agent, start.inventories[index]);
    } else {
      agent.hold(Item.Hp, initial.hp);
      agent.hold(Item.Energy, initial.energy);
    }
  }
  for (const { row, column, owner } of start.owners) {
    world.setOwner(world.buildingAt(world.cellAt(row, column)), OWNER_NAMES.indexOf(owner));
  }
}

/** The map that the episode started on. */
export function startingMap(world: World): MapGrid {
  const { width, height } = world.dimensions;
  const cells = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    cells.set(world.grid.subarray(world.cellAt(row, 0), world.cellAt(row, width)), row * width);
  }
  for (const agent of world.agents) cells[agent.row * width + agent.column] = Kind.Empty;
  for (const agent of world.agents) cells[agent.startRow * width + agent.startColumn] = Kind.Agent;
  return { width, height, cells };
}
