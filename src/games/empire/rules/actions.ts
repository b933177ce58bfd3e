import { NONE, Order, type Stock, Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { Act, type Building, isMilitary, UnitKind, withBuilding } from "../vocabulary.js";
import { min } from "../whole.js";
import type { Aim } from "./aim.js";
import { choiceFor, mostExposed, settlementFor } from "./defaults.js";
import { losePeople } from "./economy.js";
import { buildingCost, unitCost, upgradeTo } from "./formulas.js";
import { researchPrice } from "./research.js";
import { bestClaim, bestSite, claimPrice, transferTile } from "./territory.js";

function claim(world: World, seat: Seat, tile: number): void {
  seat.production -= claimPrice(world, seat);
  transferTile(world, tile === NONE ? bestClaim(world, seat) : tile, seat.index);
}

/** `tile` is a settler's site or a worker's job, or NONE. */
function raise(world: World, seat: Seat, settlement: Settlement, kind: UnitKind, tile: number): void {
  const { config } = world;
  seat.pay(unitCost(config, kind));
  seat.count(Tally.Raised + kind);
  const unit = world.addUnit(seat, kind, settlement.tile);
  if (kind === UnitKind.Worker) unit.goal = tile;
  if (kind === UnitKind.Settler) {
    unit.goal = tile === NONE ? bestSite(world, seat) : tile;
    losePeople(settlement, config.civilians.settlerPopulation);
  }
}

function build(world: World, seat: Seat, settlement: Settlement, building: Building): void {
  seat.pay(buildingCost(world.config, building));
  seat.count(Tally.Built + building);
  settlement.buildings = withBuilding(settlement.buildings, building);
}

function upgrade(world: World, seat: Seat, settlement: Settlement): void {
  const { production, turns } = upgradeTo(world.config, settlement.stage + 1);
  seat.production -= production;
  settlement.upgradeTurns = turns;
}

function startResearch(world: World, seat: Seat, tech: number): void {
  seat.gold -= researchPrice(world, seat, tech);
  seat.researching = tech;
}

function collect({ config }: World, seat: Seat, stock: Stock): void {
  const { collectFood, collectAmount, stockLimit } = config.economy;
  seat.food -= collectFood;
  seat.setStock(stock, min(stockLimit, seat.stock(stock) + collectAmount));
}

/** Without `ids`, it is for the whole army. */
function giveOrder(seat: Seat, ids: readonly number[] | undefined, order: Order, goal: number): void {
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const unit = seat.units[slot];
    if (!isMilitary(unit.kind) || (ids !== undefined && !ids.includes(unit.id))) continue;
    unit.setOrder(order, goal);
  }
}

/** A retreat is the order to guard a tile, since guards go to their place whatever is in range. */
function placeToGuard(world: World, seat: Seat, aim: Readonly<Aim>): number {
  if (aim.tile !== NONE) return aim.tile;
  return (aim.settlement === NONE ? mostExposed(world, seat) : settlementFor(world, seat, Act.MoveUnitsDefensive, aim))
    .tile;
}

/** Takes an action that is valid now. */
export function perform(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): void {
  const choice = choiceFor(world, seat, action, aim);
  switch (action) {
    case Act.ExpandTerritory:
      claim(world, seat, aim.tile);
      break;
    case Act.SpawnSettler:
    case Act.SpawnSoldier:
    case Act.SpawnWorker:
      raise(world, seat, settlementFor(world, seat, action, aim), choice, aim.tile);
      break;
    case Act.UpgradeSettlement:
      upgrade(world, seat, settlementFor(world, seat, action, aim));
      break;
    case Act.ResearchNextTech:
      startResearch(world, seat, choice);
      break;
    case Act.MoveUnitsAggressive:
      giveOrder(seat, aim.units, aim.tile === NONE ? Order.Hunt : Order.March, aim.tile);
      break;
    case Act.MoveUnitsDefensive:
      giveOrder(seat, aim.units, Order.Guard, placeToGuard(world, seat, aim));
      break;
    case Act.CollectResources:
      collect(world, seat, choice);
      break;
    default:
      build(world, seat, settlementFor(world, seat, action, aim), choice);
  }
  world.startCooldown(seat, action);
}
