// As `rules/endings.ts`.
import { Ending, Result } from "../../state/fields";
import { Setting } from "../layout";
import type { Seat } from "./seat";
import { NONE, PERCENT, seatCount, setting, TECH_COUNT, tileCount } from "./tables";
import type { World } from "./world";

function endingFor(world: World, seat: Seat, allSettlements: i32): i32 {
  if (!seat.alive) return Ending.None;
  if (allSettlements === seat.state.settlementCount) return Ending.Conquest;
  if (seat.tiles * PERCENT >= tileCount() * setting(Setting.DominationPercent)) return Ending.Domination;
  if (seat.techCount * PERCENT >= TECH_COUNT * setting(Setting.TechnologyPercent)) return Ending.Technology;
  return world.tick >= setting(Setting.MaxSteps) ? Ending.Time : Ending.None;
}

function decide(world: World, seat: Seat, result: i32): void {
  if (seat.state.result !== Result.Undecided) return;
  seat.state.result = result;
  seat.state.endedAt = world.tick;
  seat.validActions = NONE;
}

function end(world: World, ending: i32, allSettlements: i32): void {
  let most = NONE;
  let leaders = 0;
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    if (endingFor(world, seat, allSettlements) !== ending || seat.tiles < most) continue;
    leaders = (seat.tiles > most ? 0 : leaders) | (1 << index);
    most = seat.tiles;
  }
  const best = popcnt(leaders) === 1 ? Result.Won : Result.Drew;
  for (let index = 0; index < seatCount(); index++)
    decide(world, world.seat(index), (leaders >> index) & 1 ? best : Result.Lost);
  world.header.ending = ending;
}

/** @noinline */
export function checkEndings(world: World): void {
  let allSettlements = 0;
  let hasAgent = false;
  for (let index = 0; index < seatCount(); index++) allSettlements += world.seat(index).state.settlementCount;
  let first = allSettlements === 0 ? Ending.Conquest : Ending.None;
  for (let index = 0; index < seatCount(); index++) {
    const seat = world.seat(index);
    const ending = endingFor(world, seat, allSettlements);
    if (ending !== Ending.None && (first === Ending.None || ending < first)) first = ending;
    if (!seat.alive) decide(world, seat, allSettlements === 0 ? Result.Drew : Result.Lost);
    else if (seat.row !== NONE) hasAgent = true;
  }
  if (first !== Ending.None) end(world, first, allSettlements);
  else if (!hasAgent) world.header.ending = Ending.Defeat;
}
