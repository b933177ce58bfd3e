// Whom a soldier or a settlement strikes. Ties go by the striker's tile order, and then to the older unit.
import type { Board } from "../map/board.js";
import { MOST_TILES } from "../map/terrain.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { isMilitary, UnitKind } from "../vocabulary.js";
import { fullHealthOf, remoteness } from "./military.js";

export type Target = Unit | Settlement;

/** What has fallen stays until every seat has struck, but is struck no more. */
export function hasFallen(world: World, target: Target): boolean {
  if (target instanceof Unit) return target.health <= 0;
  return target.struckBy !== NONE && target.damage >= fullHealthOf(world, world.seats[target.owner], target);
}

/** A soldier if one is in range, else a settlement, else a civilian. */
export function targetOf(world: World, seat: Seat, from: number, range: number): Target | undefined {
  if (!world.occupancy.hasRivalWithin(seat.index, from, range)) return undefined;
  return (
    soldierToStrike(world, seat, from, range) ??
    settlementToStrike(world, seat, from, range) ??
    civilianToStrike(world, seat, from, range)
  );
}

/** More than any unit's health. */
const HEALTH_SPAN = 2 ** 17;
const DISTANCE_SPAN = 2 * HEALTH_SPAN * MOST_TILES;

/** Lower for the unit that is struck sooner: the nearest, then any other kind before an archer, then the weakest. */
function safetyOf(board: Board, { ranks }: Seat, from: number, { tile, kind, health }: Unit): number {
  const toughness = +(kind === UnitKind.Archer) * HEALTH_SPAN + health;
  return board.distance(from, tile) * DISTANCE_SPAN + toughness * MOST_TILES + ranks[tile];
}

function soldierToStrike({ board, seats }: World, seat: Seat, from: number, range: number): Unit | undefined {
  let best: Unit | undefined;
  let least = (range + 1) * DISTANCE_SPAN;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index || seats[index].army === 0) continue;
    const { units, unitCount } = seats[index];
    for (let slot = 0; slot < unitCount; slot++) {
      const unit = units[slot];
      const safety = safetyOf(board, seat, from, unit);
      if (safety >= least || unit.health <= 0 || !isMilitary(unit.kind)) continue;
      best = unit;
      least = safety;
    }
  }
  return best;
}

function civilianToStrike({ board, seats }: World, seat: Seat, from: number, range: number): Unit | undefined {
  let best: Unit | undefined;
  let least = (range + 1) * DISTANCE_SPAN;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index) continue;
    const { civilians, civilianCount } = seats[index];
    for (let place = 0; place < civilianCount; place++) {
      const unit = civilians[place];
      const safety = safetyOf(board, seat, from, unit);
      if (safety >= least || unit.health <= 0) continue;
      best = unit;
      least = safety;
    }
  }
  return best;
}

/** The nearest. */
function settlementToStrike(world: World, seat: Seat, from: number, range: number): Settlement | undefined {
  const { board, seats } = world;
  let best: Settlement | undefined;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index) continue;
    const { settlements, settlementCount } = seats[index];
    for (let slot = 0; slot < settlementCount; slot++) {
      const settlement = settlements[slot];
      const { tile } = settlement;
      if (board.distance(from, tile) > range || hasFallen(world, settlement)) continue;
      if (best === undefined || remoteness(board, seat, from, tile) < remoteness(board, seat, from, best.tile)) {
        best = settlement;
      }
    }
  }
  return best;
}
