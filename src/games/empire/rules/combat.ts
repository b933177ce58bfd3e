import { MOST } from "../config.js";
import { Terrain } from "../map/terrain.js";
import { NONE, Order, Tally } from "../state/fields.js";
import type { Piece } from "../state/piece.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { isMilitary, Unit } from "../vocabulary.js";
import { defenceOf, fullHealthOf } from "./standing.js";
import { transferTile } from "./territory.js";

const PERCENT = 100;
/** Warriors screen archers: at one distance, any warrior is struck before the weakest archer. */
const SCREENED = MOST.health;

/** What is struck first. */
const enum Priority {
  Military,
  Settlement,
  Civilian,
  Nothing,
}

/** The best target so far of a search from one tile. */
class Target {
  from = NONE;
  range = 0;
  priority = Priority.Nothing;
  distance = 0;
  health = 0;
  rank = 0;
  seat = NONE;
  slot = 0;

  /** Takes a candidate if it is to be struck before the present target. */
  consider(priority: Priority, distance: number, health: number, rank: number, seat: number, slot: number): void {
    const lag = priority - this.priority || distance - this.distance || health - this.health || rank - this.rank;
    if (lag >= 0) return;
    this.priority = priority;
    this.distance = distance;
    this.health = health;
    this.rank = rank;
    this.seat = seat;
    this.slot = slot;
  }

  /** A strike only makes its target a better one, so the rest of a stack need not search until that has fallen. */
  holdsFor(from: number, range: number): boolean {
    if (from !== this.from) return false;
    return range === this.range || (this.priority === Priority.Military && this.distance <= range);
  }
}

const target = new Target();

export function clash(world: World, one: Seat, other: Seat): void {
  one.setClashTurn(other.index, world.turn);
  other.setClashTurn(one.index, world.turn);
}

function hasFallen(world: World, seat: Seat, settlement: Settlement): boolean {
  return settlement.struckBy !== NONE && settlement.damage >= fullHealthOf(world, seat, settlement);
}

function findTarget(world: World, seat: Seat, from: number, range: number): void {
  const { distances, tileCount } = world.board;
  const row = from * tileCount;
  target.from = from;
  target.range = range;
  target.priority = Priority.Nothing;
  for (let index = 0; index < world.seats.length; index++) {
    if (index === seat.index) continue;
    const rival = world.seats[index];
    for (let slot = 0, count = rival.unitCount; slot < count; slot++) {
      const unit = rival.units[slot];
      const distance = distances[row + unit.tile];
      if (distance > range || unit.health <= 0) continue;
      const priority = isMilitary(unit.kind) ? Priority.Military : Priority.Civilian;
      const health = unit.kind === Unit.Archer ? unit.health + SCREENED : unit.health;
      target.consider(priority, distance, health, seat.ranks[unit.tile], index, slot);
    }
    for (let slot = 0; slot < rival.settlementCount; slot++) {
      const settlement = rival.settlements[slot];
      const distance = distances[row + settlement.tile];
      if (distance > range || hasFallen(world, rival, settlement)) continue;
      target.consider(Priority.Settlement, distance, 0, seat.ranks[settlement.tile], index, slot);
    }
  }
}

/** Returns whether the unit has fallen. */
function wound(world: World, seat: Seat, unit: Piece, strength: number): boolean {
  const covered = world.terrain[unit.tile] === Terrain.Hills || world.settled[unit.tile] === 1;
  unit.health -= covered ? ((strength * world.config.combat.coverPercent) / PERCENT) | 0 : strength;
  unit.struck = true;
  seat.muster.isUnhurt = false;
  return unit.health <= 0;
}

/** Strikes the best target in range with `near` if it is adjacent, else with `far`. Returns whether it fell. */
function strike(world: World, seat: Seat, from: number, range: number, near: number, far: number): boolean {
  if (!target.holdsFor(from, range)) {
    if (!world.occupancy.hasRivalWithin(seat.index, from, range)) return false;
    findTarget(world, seat, from, range);
    if (target.priority !== Priority.Nothing) clash(world, seat, world.seats[target.seat]);
  }
  if (target.priority === Priority.Nothing) return false;
  const rival = world.seats[target.seat];
  const strength = target.distance > 1 ? far : near;
  if (target.priority === Priority.Settlement) {
    const settlement = rival.settlements[target.slot];
    settlement.damage += strength;
    settlement.struckBy = seat.index;
    if (!hasFallen(world, rival, settlement)) return false;
    seat.count(Tally.Razed);
  } else {
    if (!wound(world, rival, rival.units[target.slot], strength)) return false;
    seat.count(Tally.Kills);
  }
  target.from = NONE;
  return true;
}

/** Has a seat's military units and then its settlements strike. Returns whether anything fell. */
export function strikeAll(world: World, seat: Seat): boolean {
  const { occupancy, rules } = world;
  const { range, strikeDivisor } = world.config.settlements;
  let felled = false;
  target.from = NONE;
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const { tile, kind } = seat.units[slot];
    if (!occupancy.isWatched(seat.index, tile) || !isMilitary(kind)) continue;
    const strength = seat.strengthOf(kind);
    const volley = ((strength * world.config.combat.volleyPercent) / PERCENT) | 0;
    if (strike(world, seat, tile, rules.ranges[kind], strength, volley)) felled = true;
  }
  for (let slot = 0; slot < seat.settlementCount; slot++) {
    const settlement = seat.settlements[slot];
    if (!occupancy.isWatched(seat.index, settlement.tile)) continue;
    const strength = (defenceOf(world, seat, settlement) / strikeDivisor) | 0;
    if (strike(world, seat, settlement.tile, range, strength, strength)) felled = true;
  }
  return felled;
}

export function removeFallenUnits(world: World, seat: Seat): void {
  if (seat.muster.isUnhurt) return;
  for (let slot = seat.unitCount - 1; slot >= 0; slot--) {
    if (seat.units[slot].health > 0) continue;
    world.removeUnit(seat, slot);
    seat.count(Tally.Losses);
  }
}

function raze(world: World, seat: Seat, settlement: Settlement): void {
  const { tile, slot, struckBy } = settlement;
  for (let unitSlot = seat.unitCount - 1; unitSlot >= 0; unitSlot--) {
    const unit = seat.units[unitSlot];
    if (unit.tile === tile) {
      world.removeUnit(seat, unitSlot);
      seat.count(Tally.Losses);
      world.seats[struckBy].count(Tally.Kills);
    } else if (isMilitary(unit.kind) && unit.order === Order.Guard && unit.goal === tile) {
      world.orderUnit(seat, unit, Order.Guard, seat.capital.tile);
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
  while (seat.unitCount > 0) world.removeUnit(seat, seat.unitCount - 1);
  while (seat.alive) world.removeSettlement(seat, seat.settlementCount - 1);
  for (let tile = 0; tile < world.board.tileCount; tile++) {
    if (world.owners[tile] === seat.index) transferTile(world, tile, heir);
  }
}

export function removeFallenSettlements(world: World, seat: Seat): void {
  for (let slot = seat.settlementCount - 1; slot >= 0; slot--) {
    if (hasFallen(world, seat, seat.settlements[slot])) raze(world, seat, seat.settlements[slot]);
  }
}
