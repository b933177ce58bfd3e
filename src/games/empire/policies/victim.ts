import { nearestSettlementOf } from "../rules/military.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { max } from "../whole.js";

/** Negative if a seat would rather attack `one` than `other`. */
function compare(world: World, seat: Seat, one: Seat, other: Seat, picksWeakest: boolean): number {
  const { board } = world;
  const home = seat.capital.tile;
  const byCapital = board.distance(home, one.capital.tile) - board.distance(home, other.capital.tile);
  return (
    (picksWeakest ? byCapital || one.strength - other.strength : 0) ||
    board.distance(home, nearestSettlementOf(world, seat, one)) -
      board.distance(home, nearestSettlementOf(world, seat, other)) ||
    seat.ranks[one.capital.tile] - seat.ranks[other.capital.tile]
  );
}

/** The rival with the nearest settlement, or else the weakest of those whose capitals are nearest. */
export function victimOf(world: World, seat: Seat, picksWeakest: boolean): Seat {
  let victim = seat;
  for (let index = 0; index < world.seats.length; index++) {
    const rival = world.seats[index];
    if (rival === seat || !rival.alive) continue;
    if (victim === seat || compare(world, seat, rival, victim, picksWeakest) < 0) victim = rival;
  }
  return victim;
}

export function largestRivalArmy({ seats }: World, seat: Seat): number {
  let largest = 0;
  for (let index = 0; index < seats.length; index++) {
    if (index !== seat.index) largest = max(largest, seats[index].army);
  }
  return largest;
}
