import { Terrain } from "../map/terrain.js";
import { NONE, Order, Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { isMilitary } from "../vocabulary.js";
import { defenceOf } from "./military.js";
import { hasFallen, type Target, targetOf } from "./targeting.js";
import { transferTile } from "./territory.js";

const PERCENT = 100;

/** Returns whether the target fell. */
function strike(world: World, seat: Seat, from: number, target: Target, strength: number): boolean {
  let damage = strength;
  world.recordClash(seat, world.seats[target.owner]);
  if (target instanceof Unit) {
    const isCovered = world.terrain[target.tile] === Terrain.Hills || world.settled[target.tile] === 1;
    if (isCovered) damage = ((strength * world.config.combat.coverPercent) / PERCENT) | 0;
    target.health -= damage;
    target.struckTurn = world.turn;
  } else {
    target.damage += damage;
    target.struckBy = seat.index;
  }
  world.warRecord?.noteStrike(seat.index, from, target, damage);
  if (!hasFallen(world, target)) return false;
  if (target instanceof Unit) world.warRecord?.noteLoss(target, "killed", seat.index);
  seat.count(target instanceof Unit ? Tally.Kills : Tally.Razed);
  return true;
}

/**
 * A strike only makes its target a better one. So the next soldier of a stack has the same target if it has the same
 * range, or if that target is a soldier and within its range too.
 */
function isTargetOfNext(
  { board }: World,
  target: Target | undefined,
  from: number,
  range: number,
  nextRange: number,
): boolean {
  if (target === undefined) return nextRange <= range;
  if (nextRange === range) return true;
  return target instanceof Unit && isMilitary(target.kind) && board.distance(from, target.tile) <= nextRange;
}

/** Returns whether anything fell. */
export function strikeWithSoldiers(world: World, seat: Seat): boolean {
  const { board, rules } = world;
  let felled = false;
  let target: Target | undefined;
  let from = NONE;
  let range = 0;
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const { tile, kind } = seat.units[slot];
    if (!isMilitary(kind)) continue;
    if (tile !== from || !isTargetOfNext(world, target, from, range, rules.ranges[kind])) {
      from = tile;
      range = rules.ranges[kind];
      target = targetOf(world, seat, from, range);
    }
    if (target === undefined) continue;
    const percent = board.distance(tile, target.tile) > 1 ? world.config.combat.volleyPercent : PERCENT;
    if (!strike(world, seat, tile, target, ((seat.strengthOf(kind) * percent) / PERCENT) | 0)) continue;
    felled = true;
    from = NONE;
  }
  return felled;
}

/** Returns whether anything fell. */
export function strikeWithSettlements(world: World, seat: Seat): boolean {
  const { range, strikeDivisor } = world.config.settlements;
  let felled = false;
  for (let slot = 0; slot < seat.settlementCount; slot++) {
    const settlement = seat.settlements[slot];
    const target = targetOf(world, seat, settlement.tile, range);
    if (target === undefined) continue;
    const strength = (defenceOf(world, seat, settlement) / strikeDivisor) | 0;
    if (strike(world, seat, settlement.tile, target, strength)) felled = true;
  }
  return felled;
}

export function removeFallenUnits(world: World, seat: Seat): void {
  if (seat.unitCounts.wounded === 0) return;
  for (let slot = seat.unitCount - 1; slot >= 0; slot--) {
    if (seat.units[slot].health > 0) continue;
    world.removeUnit(seat, slot);
    seat.count(Tally.Losses);
  }
}

function raze(world: World, seat: Seat, settlement: Settlement): void {
  const { tile, slot, struckBy } = settlement;
  world.warRecord?.noteFall(settlement);
  for (let unitSlot = seat.unitCount - 1; unitSlot >= 0; unitSlot--) {
    const unit = seat.units[unitSlot];
    if (unit.tile === tile) {
      world.warRecord?.noteLoss(unit, "killed", struckBy);
      world.removeUnit(seat, unitSlot);
      seat.count(Tally.Losses);
      world.seats[struckBy].count(Tally.Kills);
    } else if (isMilitary(unit.kind) && unit.order === Order.Guard && unit.goal === tile) {
      unit.goal = seat.capital.tile;
    }
  }
  if (slot === 0) {
    knockOut(world, seat, world.seats[struckBy].alive ? struckBy : NONE);
    return;
  }
  for (let each = 0; each < world.board.tileCount; each++) {
    if (world.owners[each] === seat.index && seat.homes[each] === slot) transferTile(world, each, NONE);
  }
  world.removeSettlement(seat, slot);
}

function knockOut(world: World, seat: Seat, heir: number): void {
  for (let slot = seat.unitCount - 1; slot >= 0; slot--) {
    world.warRecord?.noteLoss(seat.units[slot], "disbanded", heir);
    world.removeUnit(seat, slot);
  }
  while (seat.alive) world.removeSettlement(seat, seat.settlementCount - 1);
  for (let tile = 0; tile < world.board.tileCount; tile++) {
    if (world.owners[tile] === seat.index) transferTile(world, tile, heir);
  }
}

export function removeFallenSettlements(world: World, seat: Seat): void {
  for (let slot = seat.settlementCount - 1; slot >= 0; slot--) {
    if (hasFallen(world, seat.settlements[slot])) raze(world, seat, seat.settlements[slot]);
  }
}
