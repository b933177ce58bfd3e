import { NONE } from "./fields.js";

/** What all of a seat's settlements make in a turn. It is a cache: read it through `ratesOf`. */
export class Rates {
  /** The surpluses that are above 0. */
  food = 0;
  production = 0;
  gold = 0;
  science = 0;
  culture = 0;
  /** The number of conflicts that they were added up for, or NONE if they are out of date. */
  conflicts = NONE;
  /** Takes a new value whenever they are added up. */
  revision = 0;
}
