// What the names in a command stand for.
import { settlementName } from "../events/words.js";
import { CATALOGUE } from "../skills/catalogue.js";
import type { Realm } from "../skills/command.js";
import { Intent } from "../skills/intent.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { Unit } from "../state/unit.js";
import { isMilitary } from "../vocabulary.js";
import { type Arguments, Refusal } from "./arguments.js";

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

/** The one of some settlements that a command names, if any. A tile that is given too must be its own. */
export function namedSettlement(
  { world }: Realm,
  words: Arguments,
  among: readonly Settlement[],
  tile = NONE,
): Settlement | undefined {
  const names = among.map((each) => settlementName(world, each.tile));
  const place = words.name(names);
  if (place === NONE || tile === NONE || among[place].tile === tile) return among[place];
  throw new Refusal(`${names[place]} is not on that tile. Give one place.`);
}

/** The tile of one of the seat's settlements, by its name or as "capital", or else any tile that is given, or NONE. */
export function ownPlace(realm: Realm, words: Arguments): number {
  const { world, seat } = realm;
  const tile = words.tile(world.board);
  const named = namedSettlement(realm, words, settlementsOf(seat), tile);
  const isCapital = words.has("capital");
  if (named === undefined && tile === NONE) return isCapital ? seat.capital.tile : NONE;
  const place = named?.tile ?? tile;
  if (isCapital && place !== seat.capital.tile) throw new Refusal("That is not your capital. Give one place.");
  return place;
}

export function ownSettlement(realm: Realm, words: Arguments): Settlement | undefined {
  const tile = ownPlace(realm, words);
  const settlement = settlementsOf(realm.seat).find((each) => each.tile === tile);
  if (tile !== NONE && settlement === undefined) throw new Refusal("You have no settlement on that tile.");
  return settlement;
}
