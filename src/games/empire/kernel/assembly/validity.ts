// As `state/valid-actions.ts`.
import { Result, SeatField } from "../../state/fields";
import { Purchase } from "../../state/prices";
import { Act, Building, Stage, UnitKind } from "../../vocabulary";
import { Address, Bonus, Setting } from "../layout";
import type { Seat } from "./seat";
import { NONE, setting } from "./tables";
import { claimPrice } from "./territory";
import { hasTiles, Tiles } from "./tile-sets";
import type { World } from "./world";

export const UPGRADES = ((1 << Stage.Empire) - 1) << Purchase.Upgrades;
export const CIVIC_BUILDINGS = (1 << Building.Count) - (1 << Building.Marketplace);
const ORDERS = (1 << Act.MoveUnitsAggressive) | (1 << Act.MoveUnitsDefensive);
export const STOCK_COUNT = 5;

/** `row` is a `Stock`, or STOCK_COUNT for tiles. */
export function needOf(row: i32, purchase: i32): i32 {
  return setting(Setting.Needs + row * 16 + purchase);
}

/** A bit for each of the purchases for which an amount is too little. */
function unmetBy(row: i32, amount: i32): v128 {
  const needs = Address.Settings + (Setting.Needs + row * 16) * 4;
  const have = i32x4.splat(amount);
  return i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(needs), have), i32x4.gt_s(v128.load(needs, 16), have)),
    i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(needs, 32), have), i32x4.gt_s(v128.load(needs, 48), have)),
  );
}

function affordableBy(seat: Seat): i32 {
  let unmet = unmetBy(STOCK_COUNT, seat.tiles);
  for (let stock = 0; stock < STOCK_COUNT; stock++)
    unmet = v128.or(unmet, unmetBy(stock, seat.state.word(SeatField.Stocks + stock)));
  return ~i8x16.bitmask(unmet);
}

export function researchPrice(seat: Seat, tech: i32): i32 {
  return setting(Setting.TechBases + tech) * max(0, setting(Setting.ResearchGold) - seat.bonus(Bonus.ResearchDiscount));
}

/** 1 if the default soldier is an archer. */
export function raisesArcher(seat: Seat): i32 {
  return i32(2 * seat.archers + 1 < seat.warriors) & (seat.affordable >> (Purchase.Units + UnitKind.Archer));
}

/** @noinline */
function findValid(world: World, seat: Seat): i32 {
  const state = seat.state;
  if (state.result !== Result.Undecided) return 1 << Act.Idle;
  seat.affordable = affordableBy(seat);
  const open = seat.prospects & seat.affordable;
  const units = open >> Purchase.Units;
  const soldier = (units >> UnitKind.Warrior) | ((units >> UnitKind.Archer) & raisesArcher(seat));
  const settler =
    (units >> UnitKind.Settler) &
    i32(seat.settlers < setting(Setting.MostSettlers)) &
    i32(state.settlementCount < setting(Setting.MostSettlements));
  const research =
    i32(state.researching === NONE) &
    i32(seat.nextTech !== NONE) &
    i32(state.gold >= researchPrice(seat, seat.nextTech));
  return (
    (1 << Act.Idle) |
    ((i32(state.production >= claimPrice(seat)) & i32(hasTiles(world, seat, Tiles.Claims))) << Act.ExpandTerritory) |
    (i32(settler === 1 && hasTiles(world, seat, Tiles.Sites)) << Act.SpawnSettler) |
    ((soldier & i32(seat.army < setting(Setting.MostArmy))) << Act.SpawnSoldier) |
    (((units >> UnitKind.Worker) & i32(seat.workers < setting(Setting.MostWorkers))) << Act.SpawnWorker) |
    (i32((open & UPGRADES) !== 0) << Act.UpgradeSettlement) |
    (research << Act.ResearchNextTech) |
    (i32(seat.army > 0) * ORDERS) |
    (i32(state.food >= setting(Setting.CollectFood)) << Act.CollectResources) |
    (((open >> Building.Granary) & 1) << Act.BuildGranary) |
    (((open >> Building.Barracks) & 1) << Act.BuildBarracks) |
    (i32((open & CIVIC_BUILDINGS) !== 0) << Act.BuildCivic)
  );
}

function coolingOf(seat: Seat, tick: i32): i32 {
  const readyAt = changetype<i32>(seat.state) + (SeatField.ReadyAt + Act.ExpandTerritory) * 4;
  const now = i32x4.splat(tick);
  const cooling =
    i32x4.bitmask(i32x4.gt_s(v128.load(readyAt), now)) |
    (i32x4.bitmask(i32x4.gt_s(v128.load(readyAt, 16), now)) << 4) |
    (i32x4.bitmask(i32x4.gt_s(v128.load(readyAt, 32), now)) << 8);
  return cooling << Act.ExpandTerritory;
}

/** The actions that are valid now with their default aims. */
export function validActionsOf(world: World, seat: Seat): i32 {
  if (seat.validActions === NONE) seat.validActions = findValid(world, seat);
  return seat.validActions & ~coolingOf(seat, world.tick);
}
