import { SeatField } from "../../state/fields";
import { UnitKind } from "../../vocabulary";
import { Setting } from "../layout";
import { type CpuMemory, RECORD_BYTES, type SeatRecord, type Settlement, type Unit } from "./records";
import { type Plane, planeAt, setting } from "./tables";

/** The caches of one slot in a seat's list of settlements. */
@unmanaged
export class Town {
  struckBy: i32;
  /** The address and length of its workable tiles, kept as `WorkableTiles` keeps them. */
  workable: i32;
  workableCount: i32;
  /** A `PurchaseSet`. */
  prospects: i32;
  food: i32;
  surplus: i32;
  trade: i32;
  happiness: i32;
  production: i32;
  gold: i32;
  science: i32;
  culture: i32;
}

/** Where a seat's tables lie, after its fields. They end within `CacheBytes.Seat`. */
const enum Part {
  Bonuses = 176,
  Civilians = 232,
  Samples = 272,
  Towns = 320,
  GroundYields = 704,
  GroundMerits = 832,
  Struck = 896,
  Borders = 1024,
  Homes = 1280,
  HomeDistances = 1536,
}

export const EVERY_TOWN = 0xff;

/** The caches of a seat, and what it does in the tick being played. */
@unmanaged
export class Seat {
  index: i32;
  state: SeatRecord;
  firstUnit: i32;
  memory: CpuMemory;
  /** Its agent's place among those of the arena, or NONE. */
  row: i32;
  action: i32;
  aimedTile: i32;
  aimedTech: i32;
  /** An `ActSet`, or NONE if the seat or the land has changed. */
  validActions: i32;
  /** A `PurchaseSet`, which holds while `validActions` does. */
  affordable: i32;
  /** A bit for each town that `updateTowns` must work out again. */
  staleTowns: i32;
  tiles: i32;
  mountains: i32;
  timber: i32;
  warriors: i32;
  archers: i32;
  settlers: i32;
  workers: i32;
  wounded: i32;
  attacking: i32;
  garrisonWarriors: i32;
  garrisonArchers: i32;
  intruders: i32;
  conflicts: i32;
  warriorStrength: i32;
  archerStrength: i32;
  nextTech: i32;
  openTechs: i32;
  prospects: i32;
  foodRate: i32;
  productionRate: i32;
  goldRate: i32;
  scienceRate: i32;
  cultureRate: i32;
  /** Four bits for each `Building`. */
  buildingCounts: i32;
  enemyTile: i32;
  stepCount: i32;
  wasStruck: i32;
  /** As of the last step, for the rewards. */
  potential: i32;
  paidResult: i32;

  get alive(): bool {
    return this.state.settlementCount > 0;
  }

  get army(): i32 {
    return this.warriors + this.archers;
  }

  get civilianCount(): i32 {
    return this.settlers + this.workers;
  }

  get strength(): i32 {
    return this.warriors * this.warriorStrength + this.archers * this.archerStrength;
  }

  get techCount(): i32 {
    return popcnt(this.state.techs);
  }

  get capital(): Settlement {
    return this.settlement(0);
  }

  /** The slots of its settlers and workers, rising. */
  get civilians(): Plane {
    return planeAt(this.part(Part.Civilians));
  }

  /** By slot: 1 for a unit that was struck in the turn being played. */
  get struck(): Plane {
    return planeAt(this.part(Part.Struck));
  }

  /** Four bytes for each tile that its observation samples: the tile, its terrain and its value. */
  get samples(): Plane {
    return planeAt(this.part(Part.Samples));
  }

  get borders(): Plane {
    return planeAt(this.part(Part.Borders));
  }

  get homes(): Plane {
    return planeAt(this.part(Part.Homes));
  }

  get homeDistances(): Plane {
    return planeAt(this.part(Part.HomeDistances));
  }

  settlement(slot: i32): Settlement {
    return changetype<Settlement>(changetype<i32>(this.state) + SeatField.Size * 4 + slot * RECORD_BYTES);
  }

  town(slot: i32): Town {
    return changetype<Town>(this.part(Part.Towns) + slot * offsetof<Town>());
  }

  unit(slot: i32): Unit {
    return changetype<Unit>(this.firstUnit + slot * RECORD_BYTES);
  }

  bonus(name: i32): i32 {
    return load<i32>(this.part(Part.Bonuses) + name * 4);
  }

  setBonus(name: i32, value: i32): void {
    store<i32>(this.part(Part.Bonuses) + name * 4, value);
  }

  /** Food, production and gold in 20 bits each, so that one addition sums all three. */
  yieldsOf(ground: i32): u64 {
    return load<u64>(this.part(Part.GroundYields) + ground * 8);
  }

  /** The entry in a list of workable tiles of the tile of rank 0. */
  meritOf(ground: i32): i32 {
    return load<i32>(this.part(Part.GroundMerits) + ground * 4);
  }

  setGround(ground: i32, food: i32, production: i32, gold: i32): void {
    store<u64>(this.part(Part.GroundYields) + ground * 8, u64(food) | (u64(production) << 20) | (u64(gold) << 40));
    store<i32>(this.part(Part.GroundMerits) + ground * 4, (((food + production + gold) * 512 + food) << 12) + ground);
  }

  countKind(kind: i32, change: i32): void {
    const at = this.part(offsetof<Seat>("warriors")) + kind * 4;
    store<i32>(at, load<i32>(at) + change);
  }

  strengthOf(kind: i32): i32 {
    return select(this.warriorStrength, this.archerStrength, kind === UnitKind.Warrior);
  }

  upkeepOf(army: i32): i32 {
    return max(0, army - setting(Setting.FreeArmy)) * setting(Setting.Upkeep);
  }

  private part(offset: i32): i32 {
    return changetype<i32>(this) + offset;
  }
}
