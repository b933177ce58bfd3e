// As `rules/movement.ts`.

import { Terrain } from "../../map/terrain";
import { Order } from "../../state/fields";
import { UnitKind } from "../../vocabulary";
import { Address, Setting } from "../layout";
import { countPosition, recordClash } from "./changes";
import { FARTHER_THAN_ANY, remotenessOf } from "./military";
import { nextTile } from "./paths";
import type { Unit } from "./records";
import type { Seat } from "./seat";
import { distance, NONE, type Plane, planeAt, remoteness, seatCount, setting, tileOfRank } from "./tables";
import { bestSite, isSite, nearestJob, transferTile } from "./territory";
import type { World } from "./world";

/** Two bytes for each unit that has the points for its next tile: its slot, and that tile. */
function stepsOf(seat: Seat): Plane {
  return planeAt(Address.Steps + (seat.index << 8));
}

function nearestPrey(world: World, seat: Seat, from: i32): i32 {
  let least = FARTHER_THAN_ANY;
  for (let index = 0; index < seatCount(); index++) {
    if (index === seat.index) continue;
    const rival = world.seat(index);
    least = min(least, remotenessOf(seat, from, rival));
    for (let slot = 0, count = rival.state.unitCount; slot < count; slot++) {
      const unit = rival.unit(slot);
      least = select(min(least, remoteness(seat.index, from, unit.tile)), least, unit.isMilitary);
    }
  }
  return tileOfRank(seat.index, least);
}

function renewGoal(world: World, seat: Seat, unit: Unit): void {
  if (unit.kind === UnitKind.Settler) {
    if (unit.goal === NONE || !isSite(world, seat, unit.goal)) unit.goal = bestSite(world, seat);
  } else if (unit.goal === NONE) {
    unit.goal = nearestJob(world, seat, unit.tile);
    unit.work = 0;
  }
}

function head(world: World, seat: Seat, slot: i32, goal: i32): void {
  const unit = seat.unit(slot);
  const tile = unit.tile;
  if (i32(goal === tile) | i32(goal === NONE)) {
    unit.movePoints = 0;
    return;
  }
  const mostTurns = max(setting(Setting.EntryTurns + Terrain.Plains), setting(Setting.EntryTurns + Terrain.Hills));
  const next = distance(tile, goal) === 1 ? goal : nextTile(world, seat.index, tile, goal);
  unit.movePoints = min(mostTurns, unit.movePoints + 1);
  if (next === NONE) return;
  stepsOf(seat).set(2 * seat.stepCount, slot);
  stepsOf(seat).set(2 * seat.stepCount + 1, next);
  seat.stepCount += i32(unit.movePoints >= setting(Setting.EntryTurns + (world.terrain.at(next) & 1)));
}

/** @noinline */
function planSoldiers(world: World, seat: Seat): void {
  let hunterTile = NONE;
  let prey = NONE;
  for (let slot = 0, count = seat.state.unitCount; slot < count; slot++) {
    const unit = seat.unit(slot);
    if (!unit.isMilitary) continue;
    const tile = unit.tile;
    let goal = unit.goal;
    if (unit.order !== Order.Guard && world.hasRivalWithin(seat.index, tile, setting(Setting.Ranges + unit.kind)))
      goal = tile;
    else if (unit.order === Order.Hunt) {
      if (tile !== hunterTile) prey = nearestPrey(world, seat, tile);
      hunterTile = tile;
      goal = prey;
    }
    head(world, seat, slot, goal);
  }
}

/** @noinline */
export function planMoves(world: World, seat: Seat): void {
  seat.stepCount = 0;
  for (let place = 0; place < seat.civilianCount; place++) {
    const slot = seat.civilians.at(place);
    renewGoal(world, seat, seat.unit(slot));
    head(world, seat, slot, seat.unit(slot).goal);
  }
  if (seat.army > 0) planSoldiers(world, seat);
}

/** @noinline */
export function makeMoves(world: World, seat: Seat): void {
  for (let place = 0; place < seat.stepCount; place++) {
    const unit = seat.unit(stepsOf(seat).at(2 * place));
    const next = stepsOf(seat).at(2 * place + 1);
    const holder = world.holders.seatAt(next);
    if (i32(holder !== NONE) & i32(holder !== seat.index)) continue;
    world.occupy(seat.index, unit.tile, -1);
    world.occupy(seat.index, next, 1);
    unit.movePoints = 0;
    if (!unit.isMilitary) {
      unit.tile = next;
      continue;
    }
    countPosition(world, seat, unit, -1);
    unit.tile = next;
    countPosition(world, seat, unit, 1);
    const owner = world.owners.seatAt(next);
    if (i32(owner === NONE) | i32(owner === seat.index)) continue;
    recordClash(world, seat, world.seat(owner));
    transferTile(world, next, seat.index);
  }
}
