import type { Yields } from "../rules/formulas.js";
import { atLeastZero } from "../whole.js";
import { after } from "./revision.js";

/** What all of a seat's settlements make in a turn. */
export class Rates {
  /** The surpluses that are above 0. */
  food = 0;
  production = 0;
  gold = 0;
  science = 0;
  culture = 0;
  /** Takes a new value whenever the yields of a settlement are worked out. */
  revision = 0;

  clear(): void {
    this.food = this.production = this.gold = this.science = this.culture = 0;
  }

  add(yields: Yields): void {
    this.food += atLeastZero(yields.surplus);
    this.production += yields.production;
    this.gold += yields.gold;
    this.science += yields.science;
    this.culture += yields.culture;
    this.revision = after(this.revision);
  }

  remove(yields: Yields): void {
    this.food -= atLeastZero(yields.surplus);
    this.production -= yields.production;
    this.gold -= yields.gold;
    this.science -= yields.science;
    this.culture -= yields.culture;
  }
}
