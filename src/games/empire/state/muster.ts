import { Unit } from "../vocabulary.js";

/** What `World` knows of a seat's units without a look at each. It spares a turn most of an army that stands guard. */
export class Muster {
  /** The slots of its settlers and workers, rising. The first `civilianCount` are in use. */
  readonly civilians: Uint8Array;
  civilianCount = 0;
  /** Its soldiers that hunt or march. */
  afield = 0;
  /** By military `Unit`: how many stand in its capital. */
  readonly garrison = [0, 0];
  /** Rivals' soldiers in the open near its settlements. */
  intruders = 0;
  /** True only if every soldier guards the tile that it stands on, with no move points. */
  isAtRest = false;
  /** True only if every unit is in full health, and none was struck in this turn. */
  isUnhurt = false;

  constructor(mostCivilians: number) {
    this.civilians = new Uint8Array(mostCivilians);
  }

  get hasIntruder(): boolean {
    return this.intruders > 0;
  }

  clear(): void {
    this.civilianCount = 0;
    this.isAtRest = false;
    this.isUnhurt = false;
  }

  /** Sets the counts of soldiers to 0. */
  forgetSoldiers(): void {
    this.afield = 0;
    this.garrison[Unit.Warrior] = 0;
    this.garrison[Unit.Archer] = 0;
    this.intruders = 0;
  }

  /** Follows the loss of a unit, after which those behind it move up. */
  closeSlot(slot: number): void {
    const { civilians, civilianCount } = this;
    this.civilianCount = 0;
    for (let place = 0; place < civilianCount; place++) {
      const each = civilians[place];
      if (each !== slot) civilians[this.civilianCount++] = each > slot ? each - 1 : each;
    }
  }
}
