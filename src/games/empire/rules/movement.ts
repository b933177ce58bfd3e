import { MOST } from "../config/schema.js";
import { MOST_TILES, Terrain } from "../map/terrain.js";
import { NONE, Order } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { isMilitary, UnitKind } from "../vocabulary.js";
import { max, min } from "../whole.js";
import { remoteness } from "./military.js";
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
      least = min(least, remoteness(board, seat, from, settlements[slot].tile));
    }
    for (let slot = 0; slot < unitCount; slot++) {
      if (isMilitary(units[slot].kind)) least = min(least, remoteness(board, seat, from, units[slot].tile));
    }
  }
  return seat.tileOrder[least & (MOST_TILES - 1)];
}

function renewGoal(world: World, seat: Seat, unit: Unit): void {
  if (unit.kind === UnitKind.Settler) {
    if (unit.goal === NONE || !isSite(world, seat, unit.goal)) unit.goal = bestSite(world, seat);
  } else if (unit.goal === NONE) {
    unit.goal = nearestJob(world, seat, unit.tile);
    unit.work = 0;
  }
}

/** The units of one seat that have the points for their next tiles in the turn being played. */
class Steps {
  count = 0;
  readonly slots = new Uint8Array(MOST.army + MOST.settlements + MOST.workers);
  readonly tiles = new Uint8Array(this.slots.length);
}

// A turn runs to its end at once, so all games share these.
const stepsBySeat = Array.from({ length: MOST.seats }, () => new Steps());

/** The first step of a seat's way from one tile to another, or NONE. */
export function nextTile({ board, paths }: World, seat: number, from: number, to: number): number {
  return board.distance(from, to) === 1 ? to : paths.next(seat, from, to);
}

/** Has a unit pick its next tile toward a goal and gain a move point, or else lose its points. */
function head(world: World, seat: Seat, unit: Unit, goal: number): void {
  const { tile } = unit;
  if (goal === tile || goal === NONE) {
    unit.movePoints = 0;
    return;
  }
  const { plains, hills } = world.config.terrain;
  const next = nextTile(world, seat.index, tile, goal);
  const points = min(max(plains.turns, hills.turns), unit.movePoints + 1);
  unit.movePoints = points;
  if (next === NONE || points < (world.terrain[next] === Terrain.Hills ? hills.turns : plains.turns)) return;
  const steps = stepsBySeat[seat.index];
  steps.slots[steps.count] = unit.slot;
  steps.tiles[steps.count++] = next;
}

function planSoldiers(world: World, seat: Seat): void {
  const { occupancy, rules } = world;
  // Armies stand in stacks, so the last hunter's prey is often the next one's too.
  let hunterTile = NONE;
  let prey = NONE;
  for (let slot = 0, count = seat.unitCount; slot < count; slot++) {
    const unit = seat.units[slot];
    const { kind, tile, order } = unit;
    if (!isMilitary(kind)) continue;
    let { goal } = unit;
    if (
      order !== Order.Guard &&
      occupancy.contacts > 0 &&
      occupancy.hasRivalWithin(seat.index, tile, rules.ranges[kind])
    )
      goal = tile;
    else if (order === Order.Hunt) {
      if (tile !== hunterTile) prey = nearestPrey(world, seat, tile);
      hunterTile = tile;
      goal = prey;
    }
    head(world, seat, unit, goal);
  }
}

/** Has each of a seat's units pick its next tile and gain a move point. */
export function planMoves(world: World, seat: Seat): void {
  const { civilians, civilianCount } = seat;
  stepsBySeat[seat.index].count = 0;
  for (let place = 0; place < civilianCount; place++) {
    const unit = civilians[place];
    renewGoal(world, seat, unit);
    head(world, seat, unit, unit.goal);
  }
  if (seat.unitCounts.moving > 0) planSoldiers(world, seat);
}

/** Moves each unit that has the points for the tile that it picked, unless a rival is there by now. */
export function makeMoves(world: World, seat: Seat): void {
  const { slots, tiles, count } = stepsBySeat[seat.index];
  for (let place = 0; place < count; place++) {
    const unit = seat.units[slots[place]];
    const next = tiles[place];
    const holder = world.occupancy.holders[next];
    if (holder !== NONE && holder !== seat.index) continue;
    world.moveUnit(seat, unit, next);
    unit.movePoints = 0;
    const owner = world.owners[next];
    if (owner === NONE || owner === seat.index || !isMilitary(unit.kind)) continue;
    world.recordClash(seat, world.seats[owner]);
    transferTile(world, next, seat.index);
  }
}
