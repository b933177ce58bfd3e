import { Terrain } from "../map/terrain.js";
import { NONE } from "../state/fields.js";
import type { Piece } from "../state/piece.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Unit } from "../vocabulary.js";
import { foundSettlement, isSite, workerOn } from "./territory.js";

/** Whether a tile is a seat's to improve, and none of its workers has taken that on. */
export function isOpenJob(world: World, seat: Seat, tile: number): boolean {
  if (world.owners[tile] !== seat.index || world.improved[tile] === 1 || world.settled[tile] === 1) return false;
  if (world.terrain[tile] === Terrain.Mountains) return false;
  return workerOn(seat, tile) === undefined;
}

/** The open job nearest to a tile, or NONE. */
export function nearestJob(world: World, seat: Seat, from: number): number {
  let open = seat.bareTiles - seat.settlementCount;
  for (let place = 0; place < seat.muster.civilianCount && open > 0; place++) {
    const { kind, goal } = seat.units[seat.muster.civilians[place]];
    if (kind === Unit.Worker && goal !== NONE) open--;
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

/** Heals the units in some of a seat's slots. Returns whether they are all in full health now. */
function healUnits(world: World, seat: Seat, first: number, end: number): boolean {
  const { garrisonHealing, fieldHealing } = world.config.combat;
  let isUnhurt = true;
  for (let slot = first; slot < end; slot++) {
    const unit = seat.units[slot];
    const fullHealth = world.rules.healths[unit.kind];
    if (unit.struck) unit.struck = false;
    else if (unit.health >= fullHealth) continue;
    else if (world.owners[unit.tile] === seat.index) {
      unit.health = Math.min(fullHealth, unit.health + (world.settled[unit.tile] ? garrisonHealing : fieldHealing));
    }
    isUnhurt &&= unit.health === fullHealth;
  }
  return isUnhurt;
}

function healSettlements({ config }: World, seat: Seat): void {
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const settlement = seat.settlements[slot];
    if (settlement.struckBy !== NONE) settlement.struckBy = NONE;
    else if (settlement.damage > 0)
      settlement.damage = Math.max(0, settlement.damage - config.combat.settlementHealing);
  }
}

/** Whatever was not struck heals, workers work, and settlers on their sites settle. Units go oldest first. */
export function workAndHeal(world: World, seat: Seat): void {
  const { muster } = seat;
  let healed = 0;
  let isUnhurt = true;
  healSettlements(world, seat);
  for (let place = 0; place < muster.civilianCount; place++) {
    const slot = muster.civilians[place];
    const unit = seat.units[slot];
    if (unit.tile !== unit.goal) continue;
    if (unit.kind === Unit.Worker) improve(world, seat, unit);
    else if (seat.settlementCount < world.config.settlements.most && isSite(world, seat, unit.tile)) {
      // The new settlement and its land heal only the units that are younger than its settler.
      if (!healUnits(world, seat, healed, slot)) isUnhurt = false;
      healed = slot;
      foundSettlement(world, seat, unit.tile);
      world.removeUnit(seat, slot);
      place--;
    }
  }
  // A seat that is known to be unhurt skips the healing.
  muster.isUnhurt ||= healUnits(world, seat, healed, seat.unitCount) && isUnhurt;
}
