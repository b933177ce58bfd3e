import { UnitKind } from "../vocabulary.js";

/**
 * What is known of a seat's units without a look at each. It spares a turn most of an army that stands guard.
 * The counts are fields and not lists, since a large batch waits for each further object that it reads.
 */
export class UnitCounts {
  warriors = 0;
  archers = 0;
  settlers = 0;
  workers = 0;
  /** Its units that are not in full health. */
  wounded = 0;
  /** Its soldiers that hunt or march. */
  attacking = 0;
  /** All its soldiers but those that guard the tile that they stand on, with no move points. */
  moving = 0;
  /** Those that stand in its capital. */
  garrisonWarriors = 0;
  garrisonArchers = 0;
  /** Rivals' soldiers in the open near its settlements. */
  intruders = 0;

  of(kind: UnitKind): number {
    if (kind === UnitKind.Warrior) return this.warriors;
    if (kind === UnitKind.Archer) return this.archers;
    return kind === UnitKind.Settler ? this.settlers : this.workers;
  }

  add(kind: UnitKind, change: number): void {
    if (kind === UnitKind.Warrior) this.warriors += change;
    else if (kind === UnitKind.Archer) this.archers += change;
    else if (kind === UnitKind.Settler) this.settlers += change;
    else this.workers += change;
  }

  addToGarrison(kind: UnitKind, change: number): void {
    if (kind === UnitKind.Warrior) this.garrisonWarriors += change;
    else this.garrisonArchers += change;
  }

  clear(): void {
    this.warriors = this.archers = this.settlers = this.workers = 0;
    this.wounded = 0;
    this.attacking = 0;
    this.moving = 0;
  }

  /** Clears the counts that depend on where the settlements are. */
  clearPositions(): void {
    this.garrisonWarriors = 0;
    this.garrisonArchers = 0;
    this.intruders = 0;
  }
}
