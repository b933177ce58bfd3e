// What the names in a command stand for.
import { settlementName } from "../events/words.js";
import { CATALOGUE } from "../skills/catalogue.js";
import type { Realm } from "../skills/command.js";
import { Intent } from "../skills/intent.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { Unit } from "../state/unit.js";
import { isMilitary } from "../vocabulary.js";
import type { Arguments } from "./arguments.js";

const SKILL_IDS = new Map(CATALOGUE.map(({ name }, id) => [name, id]));

export function intentOf(skill: string): Intent {
  const intent = new Intent();
  intent.reset(SKILL_IDS.get(skill) as number);
  return intent;
}

export function settlementsOf(seat: Seat): Settlement[] {
  return seat.settlements.slice(0, seat.settlementCount);
}

export function soldiersOf(seat: Seat): Unit[] {
  return seat.units.slice(0, seat.unitCount).filter(({ kind }) => isMilitary(kind));
}

/** The one of some settlements that a command names, if any. */
export function namedSettlement(
  { world }: Realm,
  words: Arguments,
  among: readonly Settlement[],
): Settlement | undefined {
  return among[words.name(among.map(({ tile }) => settlementName(world, tile)))];
}

/** One of the seat's own, by its name or as "capital". */
export function ownSettlement(realm: Realm, words: Arguments): Settlement | undefined {
  const { seat } = realm;
  return namedSettlement(realm, words, settlementsOf(seat)) ?? (words.has("capital") ? seat.capital : undefined);
}
