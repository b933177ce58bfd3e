import { buildingCost, unitCost, upgradeTo } from "../formulas.js";
import { NONE, Order, Stock, Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { Act, type Building, isMilitary, Unit, withBuilding } from "../vocabulary.js";
import type { Aim } from "./aim.js";
import { gain, setPopulation } from "./economy.js";
import { Reason } from "./reasons.js";
import { researchPrice } from "./research.js";
import { claimPrice, transferTile } from "./territory.js";
import { plan, whyNot } from "./validity.js";

function spend(seat: Seat, stock: Stock, amount: number): void {
  seat.setStock(stock, seat.stock(stock) - amount);
}

function raise(world: World, seat: Seat, settlement: Settlement, kind: Unit): void {
  const { config } = world;
  seat.pay(unitCost(config, kind));
  seat.count(Tally.Raised + kind);
  const unit = world.addUnit(seat, kind, settlement.tile);
  if (!isMilitary(kind)) unit.goal = plan.tile;
  if (kind === Unit.Settler) setPopulation(settlement, settlement.population - config.civilians.settlerPopulation);
}

function build(world: World, seat: Seat, settlement: Settlement, building: Building): void {
  seat.pay(buildingCost(world.config, building));
  seat.count(Tally.Built + building);
  settlement.buildings = withBuilding(settlement.buildings, building);
  settlement.outdateYields();
}

function upgrade(world: World, seat: Seat, settlement: Settlement): void {
  const { production, turns } = upgradeTo(world.config, settlement.stage + 1);
  spend(seat, Stock.Production, production);
  settlement.upgradeTurns = turns;
}

function command(world: World, seat: Seat, ids: readonly number[] | undefined, order: Order, goal: number): void {
  for (let slot = 0; slot < seat.unitCount; slot++) {
    const unit = seat.units[slot];
    if (!isMilitary(unit.kind) || (ids !== undefined && !ids.includes(unit.id))) continue;
    world.orderUnit(seat, unit, order, goal);
  }
}

/** The slot of the settlement nearest to a rival military unit if that is near enough for alarm, else the capital's. */
function mostExposed({ seats, config }: World, seat: Seat): number {
  let exposed = 0;
  let least = config.combat.alarmDistance;
  let found = false;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index) continue;
    for (let slot = 0; slot < seats[index].unitCount; slot++) {
      const { tile, kind } = seats[index].units[slot];
      const distance = seat.homeDistances[tile];
      if (distance > least || !isMilitary(kind)) continue;
      if (found && distance === least && seat.homes[tile] > exposed) continue;
      exposed = seat.homes[tile];
      least = distance;
      found = true;
    }
  }
  return exposed;
}

function carryOut(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): void {
  const { settlements } = seat;
  switch (action) {
    case Act.ExpandTerritory:
      spend(seat, Stock.Production, claimPrice(world, seat));
      transferTile(world, plan.tile, seat.index);
      break;
    case Act.SpawnSettler:
    case Act.SpawnSoldier:
    case Act.SpawnWorker:
      raise(world, seat, settlements[plan.slot], plan.choice);
      break;
    case Act.UpgradeSettlement:
      upgrade(world, seat, settlements[plan.slot]);
      break;
    case Act.ResearchNextTech:
      spend(seat, Stock.Gold, researchPrice(world, seat, plan.choice));
      seat.researching = plan.choice;
      break;
    case Act.MoveUnitsAggressive:
      command(world, seat, aim.units, aim.tile === NONE ? Order.Hunt : Order.March, aim.tile);
      break;
    case Act.MoveUnitsDefensive:
      command(
        world,
        seat,
        aim.units,
        Order.Guard,
        settlements[aim.settlement === NONE ? mostExposed(world, seat) : plan.slot].tile,
      );
      break;
    case Act.CollectResources:
      spend(seat, Stock.Food, world.config.economy.collectFood);
      gain(world, seat, plan.choice, world.config.economy.collectAmount);
      break;
    default:
      build(world, seat, settlements[plan.slot], plan.choice);
  }
}

/** Does an action that was valid at the start of the tick. It lapses if an earlier seat has just taken its target. */
export function perform(world: World, seat: Seat, action: Act, aim: Readonly<Aim>): void {
  if (whyNot(world, seat, action, aim) !== Reason.None) return;
  carryOut(world, seat, action, aim);
  seat.setReadyAt(action, world.tick + world.rules.cooldowns[action]);
  world.revise();
}
