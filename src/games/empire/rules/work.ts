import { Terrain } from "../map/terrain.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { UnitKind } from "../vocabulary.js";
import { atLeastZero, min } from "../whole.js";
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
  for (let place = 0; place < seat.civilianCount; place++) {
    const { kind, goal } = seat.civilians[place];
    open -= +(kind === UnitKind.Worker) & +(goal !== NONE);
  }
  if (open <= 0) return NONE;
  const { board } = world;
  const { surroundings } = world.rules;
  const first = from * board.tileCount;
  let best = NONE;
  for (let at = first, end = first + board.tileCount; at < end; at++) {
    const tile = surroundings.tiles[at];
    if ((best !== NONE && seat.ranks[tile] > seat.ranks[best]) || !isOpenJob(world, seat, tile)) continue;
    // Tiles come by rising distance, so only those as near as this one are left to see.
    end = first + surroundings.within(from, board.distance(from, tile));
    best = tile;
  }
  return best;
}

function improve(world: World, seat: Seat, worker: Unit): void {
  const { farm, mine } = world.config.improvements;
  if (++worker.work < (world.terrain[worker.tile] === Terrain.Hills ? mine.turns : farm.turns)) return;
  world.setImproved(seat, worker.tile, 1);
  worker.goal = NONE;
}

/** Heals the units in some of a seat's slots that stand on its land and were not struck in this turn. */
function healUnits(world: World, seat: Seat, first: number, end: number): void {
  if (seat.unitCounts.wounded === 0) return;
  const { turn } = world;
  const { garrisonHealing, fieldHealing } = world.config.combat;
  for (let slot = first; slot < end; slot++) {
    const unit = seat.units[slot];
    const { health, fullHealth, tile } = unit;
    if (health === fullHealth || unit.struckTurn === turn || world.owners[tile] !== seat.index) continue;
    unit.health = min(fullHealth, health + (world.settled[tile] ? garrisonHealing : fieldHealing));
  }
}

function healSettlements({ config }: World, seat: Seat): void {
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const settlement = seat.settlements[slot];
    if (settlement.struckBy !== NONE) settlement.struckBy = NONE;
    else if (settlement.damage > 0)
      settlement.damage = atLeastZero(settlement.damage - config.combat.settlementHealing);
  }
}

/** Whatever was not struck heals, workers work, and settlers on their sites settle. Units go oldest first. */
export function workAndHeal(world: World, seat: Seat): void {
  let healed = 0;
  healSettlements(world, seat);
  for (let place = 0; place < seat.civilianCount; place++) {
    const unit = seat.civilians[place];
    if (unit.tile !== unit.goal) continue;
    if (unit.kind === UnitKind.Worker) improve(world, seat, unit);
    else if (seat.settlementCount < world.config.settlements.most && isSite(world, seat, unit.tile)) {
      const { slot } = unit;
      // The new settlement and its land heal only the units that are younger than its settler.
      healUnits(world, seat, healed, slot);
      healed = slot;
      foundSettlement(world, seat, unit.tile);
      world.removeUnit(seat, slot);
      place--;
    }
  }
  healUnits(world, seat, healed, seat.unitCount);
}
