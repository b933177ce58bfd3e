// Rebuilds an env's caches from its flat state.

import { Header, MemoryField, SeatField } from "../../state/fields";
import { CacheBytes, Setting } from "../layout";
import { adoptTechs, countTile, countUnit, findHomes, followSettlements } from "./changes";
import { chooseSamples, potentialOf } from "./observe";
import { type CpuMemory, type HeaderRecord, RECORD_BYTES, type SeatRecord } from "./records";
import type { Seat } from "./seat";
import { NONE, planeAt, seatCount, setting, tileCount } from "./tables";
import type { World } from "./world";
import { updateTowns } from "./yields";

const TILE_PLANES = 4;

function pointSeat(seat: Seat, index: i32, env: i32, state: i32): void {
  const most = setting(Setting.MostSettlements);
  const agent = setting(Setting.AgentsBySeat + index);
  const record =
    state + (Header.Size + TILE_PLANES * setting(Setting.PlaneWords) + index * setting(Setting.SeatWords)) * 4;
  seat.index = index;
  seat.state = changetype<SeatRecord>(record);
  seat.firstUnit = record + SeatField.Size * 4 + most * RECORD_BYTES;
  seat.memory = changetype<CpuMemory>(state + (setting(Setting.HashedWords) + index * MemoryField.Size) * 4);
  seat.row = agent === NONE ? NONE : env * setting(Setting.Agents) + agent;
  seat.validActions = NONE;
  for (let slot = 0; slot < most; slot++) {
    seat.town(slot).struckBy = NONE;
    seat.town(slot).workable = state + (setting(Setting.StateWords) + (index * most + slot) * tileCount()) * 4;
  }
}

/** Clears the caches, and points them at the parts of the flat state. */
function clear(world: World, env: i32): void {
  const cacheBytes = CacheBytes.World + seatCount() * CacheBytes.Seat;
  const state = changetype<i32>(world) + cacheBytes;
  const planeBytes = setting(Setting.PlaneWords) * 4;
  memory.fill(changetype<i32>(world), 0, cacheBytes);
  memory.fill(changetype<i32>(world.holders), u8(NONE), tileCount());
  world.header = changetype<HeaderRecord>(state);
  world.terrain = planeAt(state + Header.Size * 4);
  world.deposits = planeAt(state + Header.Size * 4 + planeBytes);
  world.owners = planeAt(state + Header.Size * 4 + 2 * planeBytes);
  world.improved = planeAt(state + Header.Size * 4 + 3 * planeBytes);
  world.paths = setting(Setting.FirstPaths) + env * tileCount() * tileCount();
  memory.fill(world.paths, 0, tileCount() * tileCount());
  for (let index = 0; index < seatCount(); index++) pointSeat(world.seat(index), index, env, state);
}

function refreshSeat(world: World, seat: Seat): void {
  for (let slot = 0; slot < seat.state.unitCount; slot++) {
    if (!seat.unit(slot).isMilitary) seat.civilians.set(seat.civilianCount, slot);
    countUnit(world, seat, seat.unit(slot), 1);
  }
  for (let slot = 0; slot < seat.state.settlementCount; slot++) world.occupy(seat.index, seat.settlement(slot).tile, 1);
  findHomes(seat);
  adoptTechs(world, seat);
  if (seat.row !== NONE) chooseSamples(world, seat);
  seat.potential = potentialOf(seat);
  seat.paidResult = seat.state.result;
}

export function refreshWorld(world: World, env: i32): void {
  clear(world, env);
  world.turn = world.tick / setting(Setting.TicksPerTurn);
  for (let tile = 0; tile < tileCount(); tile++) {
    const owner = world.owners.seatAt(tile);
    world.values.set(tile, setting(Setting.TileValues + world.deposits.at(tile) * 4 + world.terrain.at(tile)));
    if (owner !== NONE) countTile(world, world.seat(owner), tile, 1);
  }
  for (let index = 0; index < seatCount(); index++) refreshSeat(world, world.seat(index));
  followSettlements(world);
  for (let index = 0; index < seatCount(); index++) updateTowns(world, world.seat(index));
}
