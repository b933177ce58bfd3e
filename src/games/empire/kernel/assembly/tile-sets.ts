// Sets of tiles that are read off the planes 16 tiles at a time, which is cheaper than keeping them.
import { Terrain } from "../../map/terrain";
import { Bonus, Setting } from "../layout";
import type { Seat } from "./seat";
import { NONE, setting, tileCount } from "./tables";
import type { World } from "./world";

export const enum Tiles {
  /** Unowned, on the seat's border. */
  Claims,
  /** Owned and empty, on the seat's border. */
  Converts,
  /** The seat's to improve, whether or not a worker has taken that on. */
  Jobs,
  /** Where the seat could found a settlement. */
  Sites,
  /** Those that no rival owns. Bits past the board's end mean nothing. */
  Room,
  Workable,
}

export function workRadiusOf(seat: Seat): i32 {
  return min(setting(Setting.WidestRadius), setting(Setting.WorkRadius) + seat.bonus(Bonus.WorkRadius));
}

function runOf(world: World, seat: Seat, kind: Tiles, first: i32): v128 {
  const zeros = i8x16.splat(0);
  const isFree = i8x16.eq(world.owners.run(first), i8x16.splat(i8(NONE)));
  const isOwn = i8x16.eq(world.owners.run(first), i8x16.splat(i8(seat.index)));
  if (kind === Tiles.Claims) return v128.and(isFree, i8x16.gt_s(seat.borders.run(first), zeros));
  if (kind === Tiles.Converts) {
    const isEmpty = i8x16.eq(world.holders.run(first), i8x16.splat(i8(NONE)));
    return v128.andnot(v128.and(isEmpty, i8x16.gt_s(seat.borders.run(first), zeros)), isFree);
  }
  if (kind === Tiles.Jobs)
    return v128.and(v128.and(isOwn, world.open.run(first)), i8x16.eq(world.improved.run(first), zeros));
  if (kind === Tiles.Sites) return v128.and(v128.or(isFree, isOwn), world.sites.run(first));
  if (kind === Tiles.Room) return v128.or(isFree, isOwn);
  const distances = seat.homeDistances.run(first);
  const isNear = v128.andnot(i8x16.le_u(distances, i8x16.splat(i8(workRadiusOf(seat)))), i8x16.eq(distances, zeros));
  return v128.andnot(v128.and(isOwn, isNear), i8x16.eq(world.terrain.run(first), i8x16.splat(i8(Terrain.Mountains))));
}

/** A bit for each of the 64 tiles from `first` on. */
export function tilesFrom(world: World, seat: Seat, kind: Tiles, first: i32): u64 {
  let bits: u64 = 0;
  for (let at = 48; at >= 0; at -= 16) bits = (bits << 16) | u64(i8x16.bitmask(runOf(world, seat, kind, first + at)));
  return bits;
}

export function hasTiles(world: World, seat: Seat, kind: Tiles): bool {
  let any = i8x16.splat(0);
  for (let first = 0; first < tileCount(); first += 16) any = v128.or(any, runOf(world, seat, kind, first));
  return v128.any_true(any);
}
