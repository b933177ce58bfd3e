// As `rules/actions.ts` and `rules/defaults.ts`, for default aims and those that a CPU gives.

import { Order, SeatField, Stock, Tally } from "../../state/fields";
import { Purchase } from "../../state/prices";
import { Act, Building, UnitKind } from "../../vocabulary";
import { Setting } from "../layout";
import { addUnit } from "./changes";
import type { Seat } from "./seat";
import { NONE, seatCount, setting } from "./tables";
import { bestClaim, bestSite, claimPrice, transferTile } from "./territory";
import { CIVIC_BUILDINGS, needOf, raisesArcher, researchPrice, STOCK_COUNT, UPGRADES } from "./validity";
import type { World } from "./world";

/** The `PurchaseSet` from which an action that builds, raises or upgrades takes the first that it can. */
function wantedBy(seat: Seat, action: i32): i32 {
  if (action === Act.SpawnSoldier) return 1 << (Purchase.Units + UnitKind.Warrior + raisesArcher(seat));
  if (action === Act.SpawnWorker) return 1 << (Purchase.Units + UnitKind.Worker);
  if (action === Act.SpawnSettler) return 1 << (Purchase.Units + UnitKind.Settler);
  if (action === Act.UpgradeSettlement) return UPGRADES;
  if (action === Act.BuildCivic) return CIVIC_BUILDINGS;
  return 1 << (action === Act.BuildGranary ? Building.Granary : Building.Barracks);
}

function raise(world: World, seat: Seat, slot: i32, kind: i32): void {
  const settlement = seat.settlement(slot);
  const unit = addUnit(world, seat, kind, settlement.tile);
  seat.state.count(Tally.Raised + kind, 1);
  if (kind === UnitKind.Worker) unit.goal = NONE;
  if (kind !== UnitKind.Settler) return;
  unit.goal = bestSite(world, seat);
  settlement.population = max(1, settlement.population - setting(Setting.SettlerPopulation));
  seat.staleTowns |= 1 << slot;
}

/** It happens in the oldest settlement that can do it. */
function buy(world: World, seat: Seat, action: i32): void {
  const state = seat.state;
  const wanted = wantedBy(seat, action) & seat.affordable;
  let slot = 0;
  while ((seat.town(slot).prospects & wanted) === 0) slot++;
  const settlement = seat.settlement(slot);
  const purchase = ctz(seat.town(slot).prospects & wanted);
  for (let stock = 0; stock < STOCK_COUNT; stock++) state.setWord(stock, state.word(stock) - needOf(stock, purchase));
  if (purchase >= Purchase.Units && purchase < Purchase.Upgrades) {
    raise(world, seat, slot, purchase - Purchase.Units);
    return;
  }
  seat.staleTowns |= 1 << slot;
  if (purchase >= Purchase.Upgrades) settlement.upgradeTurns = setting(Setting.UpgradeTurns + settlement.stage);
  else {
    state.count(Tally.Built + purchase, 1);
    settlement.buildings |= 1 << purchase;
  }
}

function collect(seat: Seat): void {
  const state = seat.state;
  const scarcer = select(Stock.Stone, Stock.Wood, state.stone < state.wood);
  const stock = select(Stock.Gold, scarcer, state.gold < state.word(scarcer));
  state.food -= setting(Setting.CollectFood);
  state.setWord(stock, min(setting(Setting.StockLimit), state.word(stock) + setting(Setting.CollectAmount)));
}

function giveOrder(seat: Seat, order: i32, goal: i32): void {
  for (let slot = 0, count = seat.state.unitCount; slot < count; slot++) {
    const unit = seat.unit(slot);
    unit.order = select(order, unit.order, unit.isMilitary);
    unit.goal = select(goal, unit.goal, unit.isMilitary);
  }
  seat.attacking = order === Order.Guard ? 0 : seat.army;
}

/** The slot of the settlement nearest to a rival's soldier if that is near enough for alarm, and otherwise 0. */
function mostExposed(world: World, seat: Seat): i32 {
  let least = (setting(Setting.AlarmDistance) + 1) << 8;
  for (let index = 0; index < seatCount(); index++) {
    if (index === seat.index) continue;
    const rival = world.seat(index);
    for (let slot = 0, count = rival.state.unitCount; slot < count; slot++) {
      const unit = rival.unit(slot);
      const exposure = (seat.homeDistances.at(unit.tile) << 8) + seat.homes.at(unit.tile);
      least = select(min(least, exposure), least, unit.isMilitary);
    }
  }
  return least & 255;
}

/** Takes a seat whose action `validActionsOf` has just found valid. @noinline */
export function perform(world: World, seat: Seat): void {
  const action = seat.action;
  const state = seat.state;
  switch (action) {
    case Act.ExpandTerritory:
      state.production -= claimPrice(seat);
      transferTile(world, bestClaim(world, seat), seat.index);
      break;
    case Act.ResearchNextTech:
      state.researching = seat.aimedTech === NONE ? seat.nextTech : seat.aimedTech;
      state.gold -= researchPrice(seat, state.researching);
      break;
    case Act.MoveUnitsAggressive:
      giveOrder(seat, seat.aimedTile === NONE ? Order.Hunt : Order.March, seat.aimedTile);
      break;
    case Act.MoveUnitsDefensive:
      giveOrder(seat, Order.Guard, seat.settlement(mostExposed(world, seat)).tile);
      break;
    case Act.CollectResources:
      collect(seat);
      break;
    default:
      buy(world, seat, action);
  }
  state.setWord(SeatField.ReadyAt + action, world.tick + setting(Setting.Cooldowns + action));
  seat.validActions = NONE;
}
