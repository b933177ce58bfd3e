import { MOST_TILES, Terrain } from "../map/terrain.js";
import { NONE, Order } from "../state/fields.js";
import type { Piece } from "../state/piece.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { isMilitary, Unit } from "../vocabulary.js";
import { clash } from "./combat.js";
import { remoteness } from "./standing.js";
import { bestSite, isSite, transferTile } from "./territory.js";
import { nearestJob } from "./work.js";

const FARTHER_THAN_ANY = 1 << 20;

/** The tile of the rival military unit or settlement that is nearest to a tile. */
function nearestPrey({ board, seats }: World, seat: Seat, from: number): number {
  let least = FARTHER_THAN_ANY;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index) continue;
    const { units, unitCount, settlements, settlementCount } = seats[index];
    for (let slot = 0; slot < settlementCount; slot++) {
      least = Math.min(least, remoteness(board, seat, from, settlements[slot].tile));
    }
    for (let slot = 0; slot < unitCount; slot++) {
      if (isMilitary(units[slot].kind)) least = Math.min(least, remoteness(board, seat, from, units[slot].tile));
    }
  }
  return seat.tileOrder[least % MOST_TILES];
}

function renewErrand(world: World, seat: Seat, unit: Piece): void {
  if (unit.kind === Unit.Settler) {
    if (unit.goal === NONE || !isSite(world, seat, unit.goal)) unit.goal = bestSite(world, seat);
  } else if (unit.goal === NONE) {
    unit.goal = nearestJob(world, seat, unit.tile);
    unit.work = 0;
  }
}

/** Has each of a seat's units pick its next tile and gain a move point. Returns whether any has somewhere to go. */
export function planMoves(world: World, seat: Seat): boolean {
  const { board, occupancy, paths, rules } = world;
  const { plains, hills } = world.config.terrain;
  const mostPoints = Math.max(plains.turns, hills.turns);
  let moving = false;
  // Armies stand in stacks, so the last hunter's prey is often the next one's too.
  let hunterTile = NONE;
  let prey = NONE;
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const unit = seat.units[slot];
    const { kind, tile, order } = unit;
    if (!isMilitary(kind)) renewErrand(world, seat, unit);
    let { goal } = unit;
    if (order !== Order.Guard && occupancy.hasRivalWithin(seat.index, tile, rules.ranges[kind])) goal = tile;
    else if (order === Order.Hunt) {
      if (tile !== hunterTile) prey = nearestPrey(world, seat, tile);
      hunterTile = tile;
      goal = prey;
    }
    if (goal === tile || goal === NONE) {
      unit.next = NONE;
      unit.movePoints = 0;
      continue;
    }
    unit.next = board.distance(tile, goal) === 1 ? goal : paths.next(seat.index, tile, goal);
    unit.movePoints = Math.min(mostPoints, unit.movePoints + 1);
    moving = true;
  }
  return moving;
}

/** Moves each unit that has the points for the tile that it picked, unless a rival is there by now. */
export function makeMoves(world: World, seat: Seat): void {
  const { plains, hills } = world.config.terrain;
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const unit = seat.units[slot];
    const { next } = unit;
    if (next === NONE || unit.movePoints < (world.terrain[next] === Terrain.Hills ? hills.turns : plains.turns))
      continue;
    const holder = world.occupancy.holders[next];
    if (holder !== NONE && holder !== seat.index) continue;
    world.moveUnit(seat, unit, next);
    unit.movePoints = 0;
    const owner = world.owners[next];
    if (owner === NONE || owner === seat.index || !isMilitary(unit.kind)) continue;
    clash(world, seat, world.seats[owner]);
    transferTile(world, next, seat.index);
  }
}
