// As `rules/targeting.ts` and `rules/combat.ts`.

import { Terrain } from "../../map/terrain";
import { Order, Tally } from "../../state/fields";
import { UnitKind } from "../../vocabulary";
import { Setting } from "../layout";
import { recordClash, removeSettlement, removeUnit, setHealth } from "./changes";
import { defenceOf, fullHealthOf } from "./military";
import type { Seat } from "./seat";
import { distance, NONE, PERCENT, rankOf, seatCount, setting, tileCount } from "./tables";
import { transferTile } from "./territory";
import type { World } from "./world";

/**
 * A target is a number that is lower for what is struck sooner. From the highest bits down, it holds one of these, the
 * distance, whether it is an archer, the health, the tile's rank, the seat and the slot.
 */
const enum Prey {
  Soldier,
  Settlement,
  Civilian,
}
const NO_TARGET = u64.MAX_VALUE;

function targetFor(prey: i32, steps: i32, toughness: i32, rank: i32, seat: i32, slot: i32): u64 {
  return (u64((prey << 28) | (steps << 20) | toughness) << 24) | u64((rank << 16) | (seat << 8) | slot);
}

function preyOf(target: u64): i32 {
  return i32(target >> 52);
}

function distanceOf(target: u64): i32 {
  return i32(target >> 44) & 255;
}

function hasFallen(seat: Seat, slot: i32): bool {
  return seat.town(slot).struckBy !== NONE && seat.settlement(slot).damage >= fullHealthOf(seat, slot);
}

/** @noinline */
function targetOf(world: World, seat: Seat, from: i32, range: i32): u64 {
  let best = NO_TARGET;
  if (!world.hasRivalWithin(seat.index, from, range)) return best;
  for (let index = 0; index < seatCount(); index++) {
    if (index === seat.index) continue;
    const rival = world.seat(index);
    for (let slot = 0, count = rival.state.unitCount; slot < count; slot++) {
      const unit = rival.unit(slot);
      const steps = distance(from, unit.tile);
      const toughness = (i32(unit.kind === UnitKind.Archer) << 19) | unit.health;
      const target = targetFor(
        i32(!unit.isMilitary) * Prey.Civilian,
        steps,
        toughness,
        rankOf(seat.index, unit.tile),
        index,
        slot,
      );
      best = min(best, select(target, NO_TARGET, i32(steps <= range) & i32(unit.health > 0)));
    }
    if (preyOf(best) === Prey.Soldier) continue;
    for (let slot = 0; slot < rival.state.settlementCount; slot++) {
      const tile = rival.settlement(slot).tile;
      if (distance(from, tile) > range || hasFallen(rival, slot)) continue;
      best = min(best, targetFor(Prey.Settlement, distance(from, tile), 0, rankOf(seat.index, tile), index, slot));
    }
  }
  return best;
}

/** Returns whether the target fell. */
function strike(world: World, seat: Seat, target: u64, strength: i32): bool {
  const rival = world.seat((i32(target) >> 8) & 255);
  const slot = i32(target) & 255;
  recordClash(world, seat, rival);
  if (preyOf(target) === Prey.Settlement) {
    rival.settlement(slot).damage += strength;
    rival.town(slot).struckBy = seat.index;
    if (!hasFallen(rival, slot)) return false;
    seat.state.count(Tally.Razed, 1);
    return true;
  }
  const unit = rival.unit(slot);
  const isCovered = i32(world.terrain.at(unit.tile) === Terrain.Hills) | i32(world.isSettled(unit.tile));
  setHealth(
    rival,
    unit,
    unit.health - select((strength * setting(Setting.CoverPercent)) / PERCENT, strength, isCovered),
  );
  rival.struck.set(slot, 1);
  rival.wasStruck = 1;
  seat.state.count(Tally.Kills, i32(unit.health <= 0));
  return unit.health <= 0;
}

function isTargetOfNext(target: u64, range: i32, nextRange: i32): bool {
  if (target === NO_TARGET) return nextRange <= range;
  return nextRange === range || (preyOf(target) === Prey.Soldier && distanceOf(target) <= nextRange);
}

function strikeWithSoldiers(world: World, seat: Seat): bool {
  let felled = false;
  let target = NO_TARGET;
  let from = NONE;
  let range = 0;
  for (let slot = 0, count = seat.state.unitCount; slot < count; slot++) {
    const unit = seat.unit(slot);
    const nextRange = setting(Setting.Ranges + unit.kind);
    // A civilian's range is 0, within which there is never a rival.
    if (!world.hasRivalWithin(seat.index, unit.tile, nextRange)) continue;
    if (unit.tile !== from || !isTargetOfNext(target, range, nextRange)) {
      from = unit.tile;
      range = nextRange;
      target = targetOf(world, seat, from, range);
    }
    if (target === NO_TARGET) continue;
    const percent = select(setting(Setting.VolleyPercent), PERCENT, distanceOf(target) > 1);
    if (!strike(world, seat, target, (seat.strengthOf(unit.kind) * percent) / PERCENT)) continue;
    felled = true;
    from = NONE;
  }
  return felled;
}

function strikeWithSettlements(world: World, seat: Seat): bool {
  let felled = false;
  for (let slot = 0; slot < seat.state.settlementCount; slot++) {
    const target = targetOf(world, seat, seat.settlement(slot).tile, setting(Setting.SettlementRange));
    if (target === NO_TARGET) continue;
    if (strike(world, seat, target, defenceOf(seat, slot) / setting(Setting.StrikeDivisor))) felled = true;
  }
  return felled;
}

function removeFallenUnits(world: World, seat: Seat): void {
  if (seat.wounded === 0) return;
  for (let slot = seat.state.unitCount - 1; slot >= 0; slot--) {
    if (seat.unit(slot).health > 0) continue;
    removeUnit(world, seat, slot);
    seat.state.count(Tally.Losses, 1);
  }
}

function knockOut(world: World, seat: Seat, heir: i32): void {
  while (seat.state.unitCount > 0) removeUnit(world, seat, seat.state.unitCount - 1);
  while (seat.alive) removeSettlement(world, seat, seat.state.settlementCount - 1);
  for (let tile = 0; tile < tileCount(); tile++) {
    if (world.owners.seatAt(tile) === seat.index) transferTile(world, tile, heir);
  }
}

/** @noinline */
function raze(world: World, seat: Seat, slot: i32): void {
  const tile = seat.settlement(slot).tile;
  const striker = world.seat(seat.town(slot).struckBy);
  for (let unitSlot = seat.state.unitCount - 1; unitSlot >= 0; unitSlot--) {
    const unit = seat.unit(unitSlot);
    if (unit.tile === tile) {
      removeUnit(world, seat, unitSlot);
      seat.state.count(Tally.Losses, 1);
      striker.state.count(Tally.Kills, 1);
    } else if (unit.isMilitary && unit.order === Order.Guard && unit.goal === tile) unit.goal = seat.capital.tile;
  }
  if (slot === 0) {
    knockOut(world, seat, striker.alive ? striker.index : NONE);
    return;
  }
  for (let each = 0; each < tileCount(); each++) {
    if (i32(world.owners.seatAt(each) === seat.index) & i32(seat.homes.at(each) === slot))
      transferTile(world, each, NONE);
  }
  removeSettlement(world, seat, slot);
}

/** @noinline */
export function fight(world: World): void {
  let felled = false;
  for (let place = 0; place < seatCount(); place++) {
    const seat = world.seatInPlace(place);
    if (seat.army > 0 && strikeWithSoldiers(world, seat)) felled = true;
    if (strikeWithSettlements(world, seat)) felled = true;
  }
  if (!felled) return;
  for (let place = 0; place < seatCount(); place++) removeFallenUnits(world, world.seatInPlace(place));
  for (let place = 0; place < seatCount(); place++) {
    const seat = world.seatInPlace(place);
    for (let slot = seat.state.settlementCount - 1; slot >= 0; slot--)
      if (hasFallen(seat, slot)) raze(world, seat, slot);
  }
}
