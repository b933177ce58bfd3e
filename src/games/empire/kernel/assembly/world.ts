import { CacheBytes, Setting } from "../layout";
import type { HeaderRecord } from "./records";
import type { Seat } from "./seat";
import { discAt, type Plane, planeAt, setting } from "./tables";

/** Where a world's tables lie, after its fields. They end within `CacheBytes.World`. */
const enum Part {
  HeldByAny = 32,
  HeldBySeat = 64,
  Holders = 192,
  Counts = 448,
  Open = 704,
  Sites = 960,
  Values = 1216,
}

/** One env: its caches, which the seats' and then the flat state follow. */
@unmanaged
export class World {
  header: HeaderRecord;
  terrain: Plane;
  deposits: Plane;
  owners: Plane;
  improved: Plane;
  /** The address of what `Paths` would know. */
  paths: i32;
  turn: i32;
  /** The seats in the order in which they act in this tick, a byte each. */
  order: i32;

  get tick(): i32 {
    return this.header.tick;
  }

  get holders(): Plane {
    return planeAt(this.part(Part.Holders));
  }

  /** All ones for the plains and hills without a settlement. */
  get open(): Plane {
    return planeAt(this.part(Part.Open));
  }

  /** All ones for those that are far enough from every settlement for another. */
  get sites(): Plane {
    return planeAt(this.part(Part.Sites));
  }

  get values(): Plane {
    return planeAt(this.part(Part.Values));
  }

  seat(index: i32): Seat {
    return changetype<Seat>(this.part(CacheBytes.World) + index * CacheBytes.Seat);
  }

  seatInPlace(place: i32): Seat {
    return this.seat((this.order >> (place * 8)) & 255);
  }

  /** Takes plains or hills. */
  isSettled(tile: i32): bool {
    return this.open.at(tile) === 0;
  }

  groundAt(tile: i32): i32 {
    return (this.deposits.at(tile) << 2) | (this.improved.at(tile) << 1) | this.terrain.at(tile);
  }

  /** Counts a unit or settlement onto a tile (1) or off it (-1). */
  occupy(seat: i32, tile: i32, change: i32): void {
    const counts = planeAt(this.part(Part.Counts));
    const count = counts.at(tile) + change;
    const flip = i32(count === i32(change > 0)) << (tile & 7);
    const any = planeAt(this.part(Part.HeldByAny));
    const own = planeAt(this.part(Part.HeldBySeat) + seat * 32);
    counts.set(tile, count);
    this.holders.set(tile, select(seat, -1, count > 0));
    any.set(tile >> 3, any.at(tile >> 3) ^ flip);
    own.set(tile >> 3, own.at(tile >> 3) ^ flip);
  }

  hasRivalWithin(seat: i32, tile: i32, range: i32): bool {
    const any = this.part(Part.HeldByAny);
    const own = this.part(Part.HeldBySeat) + seat * 32;
    const disc = discAt(tile, range);
    const low = v128.and(v128.xor(v128.load(any), v128.load(own)), v128.load(disc));
    const high = v128.and(v128.xor(v128.load(any, 16), v128.load(own, 16)), v128.load(disc, 16));
    return v128.any_true(v128.or(low, high));
  }

  private part(offset: i32): i32 {
    return changetype<i32>(this) + offset;
  }
}

export function worldAt(env: i32): World {
  return changetype<World>(setting(Setting.FirstEnv) + env * setting(Setting.EnvBytes));
}
