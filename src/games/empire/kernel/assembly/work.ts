// As `rules/work.ts`.

import { UnitKind } from "../../vocabulary";
import { Setting } from "../layout";
import { removeUnit, setHealth, setImproved } from "./changes";
import type { Unit } from "./records";
import type { Seat } from "./seat";
import { NONE, setting } from "./tables";
import { foundSettlement, isSite } from "./territory";
import type { World } from "./world";

/** Room for the most units that a config allows. */
const STRUCK_BYTES = 112;

function improve(world: World, seat: Seat, worker: Unit): void {
  const isThere = i32(worker.tile === worker.goal);
  worker.work += isThere;
  if ((isThere & i32(worker.work >= setting(Setting.WorkTurns + world.terrain.at(worker.tile)))) === 0) return;
  setImproved(world, seat, worker.tile, 1);
  worker.goal = NONE;
}

function healUnits(world: World, seat: Seat, first: i32, end: i32): void {
  if (seat.wounded === 0) return;
  for (let slot = first; slot < end; slot++) {
    const unit = seat.unit(slot);
    const heals = i32(seat.struck.at(slot) === 0) & i32(world.owners.seatAt(unit.tile) === seat.index);
    const healing = setting(select(Setting.GarrisonHealing, Setting.FieldHealing, world.isSettled(unit.tile)));
    setHealth(seat, unit, min(setting(Setting.Healths + unit.kind), unit.health + heals * healing));
  }
}

function healSettlements(seat: Seat): void {
  for (let slot = 0; slot < seat.state.settlementCount; slot++) {
    const settlement = seat.settlement(slot);
    const heals = i32(seat.town(slot).struckBy === NONE);
    settlement.damage = max(0, settlement.damage - heals * setting(Setting.SettlementHealing));
    seat.town(slot).struckBy = NONE;
  }
}

/** @noinline */
export function workAndHeal(world: World, seat: Seat): void {
  let healed = 0;
  healSettlements(seat);
  for (let place = 0; place < seat.civilianCount; place++) {
    const slot = seat.civilians.at(place);
    const unit = seat.unit(slot);
    if (unit.kind === UnitKind.Worker) improve(world, seat, unit);
    else if (
      unit.tile === unit.goal &&
      seat.state.settlementCount < setting(Setting.MostSettlements) &&
      isSite(world, seat, unit.tile)
    ) {
      healUnits(world, seat, healed, slot);
      healed = slot;
      foundSettlement(world, seat, unit.tile);
      removeUnit(world, seat, slot);
      place--;
    }
  }
  healUnits(world, seat, healed, seat.state.unitCount);
  if (seat.wasStruck === 0) return;
  seat.wasStruck = 0;
  for (let first = 0; first < STRUCK_BYTES; first += 16) seat.struck.setRun(first, i8x16.splat(0));
}
