import type { Aim } from "../rules/aim.js";
import { buildingCost, type Stocks, unitCost, upgradeTo } from "../rules/formulas.js";
import { Reason } from "../rules/reasons.js";
import { researchPrice } from "../rules/research.js";
import { claimPrice } from "../rules/territory.js";
import { isValid, whyNotOnceReady } from "../rules/validity.js";
import { NONE, Result, Stock } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { Act, Building, Stage, UnitKind } from "../vocabulary.js";

/** A seat in its world, as things stand. */
export interface Realm {
  readonly world: World;
  readonly seat: Seat;
}

/** An aimed action that may have to wait. A soldier's kind and a building are always named in `aim.choice`. */
export interface Command {
  readonly action: Act;
  readonly aim: Readonly<Aim>;
}

export function isArmyOrder({ action }: Command): boolean {
  return action === Act.MoveUnitsAggressive || action === Act.MoveUnitsDefensive;
}

export function buildAction(building: Building): Act {
  if (building === Building.Granary) return Act.BuildGranary;
  return building === Building.Barracks ? Act.BuildBarracks : Act.BuildCivic;
}

/** The settlement with an id, or the capital if there is none. */
export function settlementOf(seat: Seat, id: number): Settlement {
  for (let slot = 1; slot < seat.settlementCount; slot++) {
    if (seat.settlements[slot].id === id) return seat.settlements[slot];
  }
  return seat.capital;
}

export function isReady({ world, seat }: Realm, { action, aim }: Command): boolean {
  return isValid(world, seat, action, aim);
}

/** Why the rules would refuse it, were its cooldown over. */
export function obstacleTo({ world, seat }: Realm, { action, aim }: Command): Reason {
  if (action === Act.Idle) return Reason.None;
  return seat.result === Result.Undecided ? whyNotOnceReady(world, seat, action, aim) : Reason.Out;
}

/** Whether nothing but its price and its cooldown stand in its way. */
export function canWaitFor(realm: Realm, command: Command): boolean {
  const reason = obstacleTo(realm, command);
  return reason === Reason.None || reason === Reason.CannotPay;
}

function amountOf(cost: Stocks, stock: Stock): number {
  if (stock === Stock.Food) return cost.food;
  if (stock === Stock.Production) return cost.production;
  if (stock === Stock.Gold) return cost.gold;
  return stock === Stock.Wood ? cost.wood : cost.stone;
}

/** What it costs of one stock. */
export function priceIn({ world, seat }: Realm, { action, aim }: Command, stock: Stock): number {
  const { config } = world;
  switch (action) {
    case Act.ExpandTerritory:
      return stock === Stock.Production ? claimPrice(world, seat) : 0;
    case Act.SpawnSettler:
      return amountOf(unitCost(config, UnitKind.Settler), stock);
    case Act.SpawnWorker:
      return amountOf(unitCost(config, UnitKind.Worker), stock);
    case Act.SpawnSoldier:
      return amountOf(unitCost(config, aim.choice), stock);
    case Act.UpgradeSettlement: {
      const { stage } = settlementOf(seat, aim.settlement);
      return stock === Stock.Production && stage !== Stage.Empire ? upgradeTo(config, stage + 1).production : 0;
    }
    case Act.ResearchNextTech: {
      const tech = aim.choice === NONE ? seat.nextTech : aim.choice;
      return stock === Stock.Gold && tech !== NONE ? researchPrice(world, seat, tech) : 0;
    }
    case Act.CollectResources:
      return stock === Stock.Food ? config.economy.collectFood : 0;
    case Act.BuildGranary:
    case Act.BuildBarracks:
    case Act.BuildCivic:
      return amountOf(buildingCost(config, aim.choice), stock);
    default:
      return 0;
  }
}

export function priceOf(realm: Realm, command: Command): Stocks {
  const of = (stock: Stock): number => priceIn(realm, command, stock);
  return {
    food: of(Stock.Food),
    production: of(Stock.Production),
    gold: of(Stock.Gold),
    wood: of(Stock.Wood),
    stone: of(Stock.Stone),
  };
}

/** The first stock that a command would take from what earlier ones are saving, or NONE. */
export function savedStock(realm: Realm, earlier: readonly Command[], command: Command): Stock | typeof NONE {
  for (let stock = Stock.Food; stock <= Stock.Stone; stock++) {
    const price = priceIn(realm, command, stock);
    if (price === 0) continue;
    const saved = earlier.reduce((sum, other) => sum + priceIn(realm, other, stock), 0);
    if (price + saved > realm.seat.stock(stock)) return stock;
  }
  return NONE;
}
