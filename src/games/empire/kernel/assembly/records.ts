// The flat state. Each class has its fields in the order that `state/fields.ts` gives.
import { SeatField } from "../../state/fields";
import { UnitKind } from "../../vocabulary";

/** The generator of `core/random.ts`. */
@unmanaged
export class Random {
  a: u32;
  b: u32;
  c: u32;
  counter: u32;

  below(bound: i32): i32 {
    const b = this.b;
    const c = this.c;
    const result = this.a + b + this.counter++;
    this.a = b ^ (b >>> 9);
    this.b = c + (c << 3);
    this.c = rotl(c, 21) + result;
    return i32((u64(result >>> 2) * u64(bound)) >>> 30);
  }
}

@unmanaged
export class HeaderRecord {
  tick: i32;
  random0: i32;
  random1: i32;
  random2: i32;
  random3: i32;
  ending: i32;
  lastId: i32;

  get random(): Random {
    return changetype<Random>(changetype<i32>(this) + 4);
  }
}

@unmanaged
export class Settlement {
  id: i32;
  tile: i32;
  stage: i32;
  buildings: i32;
  population: i32;
  growth: i32;
  upgradeTurns: i32;
  damage: i32;
}

@unmanaged
export class Unit {
  id: i32;
  kind: i32;
  tile: i32;
  health: i32;
  order: i32;
  goal: i32;
  movePoints: i32;
  work: i32;

  get isMilitary(): bool {
    return this.kind <= UnitKind.Archer;
  }
}

/** Of a settlement and of a unit alike. */
export const RECORD_BYTES = 32;

/** Moves the records after one up by a slot, and clears the last. */
export function closeRecord(first: i32, last: i32): void {
  for (let at = first; at < last; at += 16) v128.store(at, v128.load(at, RECORD_BYTES));
  v128.store(last, i32x4.splat(0));
  v128.store(last, i32x4.splat(0), 16);
}

@unmanaged
export class SeatRecord {
  food: i32;
  production: i32;
  gold: i32;
  wood: i32;
  stone: i32;
  start: i32;
  result: i32;
  endedAt: i32;
  settlementCount: i32;
  unitCount: i32;
  techs: i32;
  researching: i32;
  science: i32;
  culture: i32;
  cultureMeter: i32;
  lastGoldRate: i32;
  lastScienceRate: i32;

  /** By `SeatField`, for the lists. */
  word(field: i32): i32 {
    return load<i32>(changetype<i32>(this) + field * 4);
  }

  setWord(field: i32, value: i32): void {
    store<i32>(changetype<i32>(this) + field * 4, value);
  }

  count(tally: i32, change: i32): void {
    this.setWord(SeatField.Tallies + tally, this.word(SeatField.Tallies + tally) + change);
  }
}

@unmanaged
export class CpuMemory {
  random0: i32;
  random1: i32;
  random2: i32;
  random3: i32;
  temper: i32;
  attacking: i32;
  pausedUntil: i32;
  lastOrderAt: i32;
  lastClaimAt: i32;

  get random(): Random {
    return changetype<Random>(this);
  }
}
