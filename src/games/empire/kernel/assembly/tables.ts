// What all envs share: the config and the board.
import { Address, Setting } from "../layout";

export const NONE = -1;
export const PERCENT = 100;
export const TECH_COUNT = 20;
export const DIRECTIONS = 6;
export const OFF_BOARD = 255;

export function setting(name: i32): i32 {
  return load<i32>(Address.Settings + name * 4);
}

export function seatCount(): i32 {
  return setting(Setting.Seats);
}

export function tileCount(): i32 {
  return setting(Setting.TileCount);
}

/** A byte for each tile. */
@unmanaged
export class Plane {
  at(tile: i32): i32 {
    return load<u8>(changetype<i32>(this) + tile);
  }

  /** For a plane of seats, in which NONE is -1. */
  seatAt(tile: i32): i32 {
    return load<i8>(changetype<i32>(this) + tile);
  }

  set(tile: i32, value: i32): void {
    store<u8>(changetype<i32>(this) + tile, value);
  }

  /** The 16 tiles from one on. */
  run(first: i32): v128 {
    return v128.load(changetype<i32>(this) + first);
  }

  setRun(first: i32, values: v128): void {
    v128.store(changetype<i32>(this) + first, values);
  }
}

export function planeAt(address: i32): Plane {
  return changetype<Plane>(address);
}

export function distancesFrom(tile: i32): Plane {
  return planeAt(Address.Distances + (tile << 8));
}

export function distance(from: i32, to: i32): i32 {
  return distancesFrom(from).at(to);
}

export function neighbour(tile: i32, direction: i32): i32 {
  return load<u8>(tile * 8 + direction, Address.Neighbours);
}

export function rankOf(seat: i32, tile: i32): i32 {
  return load<u8>((seat << 8) + tile, Address.Ranks);
}

/** Takes any number whose lowest byte is the rank. */
export function tileOfRank(seat: i32, rank: i32): i32 {
  return load<u8>((seat << 8) + (rank & 255), Address.TileOrders);
}

/** Orders tiles by their distance from one tile, and then by a seat's tile order. */
export function remoteness(seat: i32, from: i32, to: i32): i32 {
  return (distance(from, to) << 8) + rankOf(seat, to);
}

/** The address of 256 bits, which are set for the tiles within a radius. */
export function discAt(tile: i32, radius: i32): i32 {
  return Address.Discs + (((radius << 8) + tile) << 5);
}

export function isOpenTech(tech: i32, unlocked: i32): bool {
  return ((unlocked & (1 << tech)) | (setting(Setting.TechNeeds + tech) & ~unlocked)) === 0;
}

export function built(buildings: i32, building: i32): i32 {
  return (buildings >> building) & 1;
}

export function clamp(value: i32, least: i32, most: i32): i32 {
  return max(least, min(most, value));
}
