import { Terrain } from "../map/terrain.js";
import { NONE } from "../state/fields.js";
import type { Piece } from "../state/piece.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { isMilitary, Unit } from "../vocabulary.js";
import { foundSettlement, isSite } from "./territory.js";

/** Whether a tile is a seat's to improve, and none of its workers has taken that on. */
export function isOpenJob(world: World, seat: Seat, tile: number): boolean {
  if (world.owners[tile] !== seat.index || world.improved[tile] === 1 || world.settled[tile] === 1) return false;
  if (world.terrain[tile] === Terrain.Mountains) return false;
  for (let slot = 0; slot < seat.unitCount; slot++) {
    if (seat.units[slot].goal === tile && seat.units[slot].kind === Unit.Worker) return false;
  }
  return true;
}

/** The open job nearest to a tile, or NONE. */
export function nearestJob(world: World, seat: Seat, from: number): number {
  let open = seat.bareTiles - seat.settlementCount;
  for (let slot = 0; slot < seat.unitCount && open > 0; slot++) {
    if (seat.units[slot].kind === Unit.Worker && seat.units[slot].goal !== NONE) open--;
  }
  if (open === 0) return NONE;
  const { board } = world;
  const { tiles } = world.rules.surroundings;
  let best = NONE;
  for (let at = from * board.tileCount; at < (from + 1) * board.tileCount; at++) {
    const tile = tiles[at];
    if (best !== NONE && board.distance(from, tile) > board.distance(from, best)) break;
    if ((best === NONE || seat.ranks[tile] < seat.ranks[best]) && isOpenJob(world, seat, tile)) best = tile;
  }
  return best;
}

function improve(world: World, seat: Seat, worker: Piece): void {
  const { farm, mine } = world.config.improvements;
  if (++worker.work < (world.terrain[worker.tile] === Terrain.Hills ? mine.turns : farm.turns)) return;
  world.setImproved(seat, worker.tile, 1);
  worker.goal = NONE;
}

function healUnit(world: World, seat: Seat, unit: Piece, fullHealth: number): void {
  const { garrisonHealing, fieldHealing } = world.config.combat;
  if (unit.struck) unit.struck = false;
  else if (world.owners[unit.tile] === seat.index) {
    unit.health = Math.min(fullHealth, unit.health + (world.settled[unit.tile] ? garrisonHealing : fieldHealing));
  }
}

/** Whatever was not struck heals, workers work, and settlers on their sites settle. */
export function workAndHeal(world: World, seat: Seat): void {
  const { combat, settlements } = world.config;
  const { healths } = world.rules;
  for (let slot = 0; slot < seat.settlementCount; slot++) {
    const settlement = seat.settlements[slot];
    if (settlement.struckBy !== NONE) settlement.struckBy = NONE;
    else if (settlement.damage > 0) settlement.damage = Math.max(0, settlement.damage - combat.settlementHealing);
  }
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const unit = seat.units[slot];
    const { kind } = unit;
    if (unit.struck || unit.health < healths[kind]) healUnit(world, seat, unit, healths[kind]);
    if (isMilitary(kind) || unit.tile !== unit.goal) continue;
    if (kind === Unit.Worker) improve(world, seat, unit);
    else if (seat.settlementCount < settlements.most && isSite(world, seat, unit.tile)) {
      foundSettlement(world, seat, unit.tile);
      world.removeUnit(seat, slot--);
      count--;
    }
  }
}
