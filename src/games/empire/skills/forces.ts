import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { isMilitary, UnitKind } from "../vocabulary.js";

/** Soldiers this near to a tile take part in a fight for it. */
export const FIGHT_DISTANCE = 3;
/** About the distance between two capitals. */
export const FAR = 8;

/** The power of a full army of plain warriors is 1. */
function fullPower({ config }: World): number {
  const { strength, health } = config.units.warrior;
  return Math.max(1, config.army.most * Math.sqrt(strength * health));
}

/**
 * The power of a seat's soldiers within a distance of a tile: the geometric mean of their total strength and total
 * health. By Lanchester's square law, the side with more wins a fight in the open.
 */
export function powerNear(world: World, seat: Seat, centre: number, radius: number): number {
  const { units, unitCount } = seat;
  let warriors = 0;
  let archers = 0;
  let health = 0;
  for (let slot = 0; slot < unitCount; slot++) {
    const unit = units[slot];
    if (!isMilitary(unit.kind) || world.board.distance(centre, unit.tile) > radius) continue;
    if (unit.kind === UnitKind.Warrior) warriors++;
    else archers++;
    health += unit.health;
  }
  const strength = warriors * seat.strengthOf(UnitKind.Warrior) + archers * seat.strengthOf(UnitKind.Archer);
  return Math.sqrt(strength * health) / fullPower(world);
}

export function powerOf(world: World, seat: Seat): number {
  return powerNear(world, seat, seat.capital.tile, world.board.side);
}

/** The power of all a seat's rivals within a distance of a tile. */
export function rivalPowerNear(world: World, seat: Seat, centre: number, radius: number): number {
  let power = 0;
  for (let index = 0; index < world.seats.length; index++) {
    if (index !== seat.index) power += powerNear(world, world.seats[index], centre, radius);
  }
  return power;
}

/** From -1 to 1, and 0 for equals. The constant keeps one soldier against none from looking like a rout. */
export function odds(own: number, rival: number): number {
  return (own - rival) / (own + rival + 0.1);
}

/** The mean distance of a seat's soldiers from a tile, or its capital's if it has none. */
export function meanDistance({ board }: World, seat: Seat, to: number): number {
  if (seat.army === 0) return board.distance(seat.capital.tile, to);
  let sum = 0;
  for (let slot = 0; slot < seat.unitCount; slot++) {
    const { kind, tile } = seat.units[slot];
    if (isMilitary(kind)) sum += board.distance(tile, to);
  }
  return sum / seat.army;
}
