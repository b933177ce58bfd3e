// What sending soldiers to a tile means, and the words for an army's orders and doings.
import { groupBy } from "../../../../src/core/lists.js";
import { counted } from "../../../../src/core/words.js";
import { placeName } from "../../../../src/games/empire/events/words.js";
import { type Realm, settlementOf } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import type { Unit } from "../../../../src/games/empire/state/unit.js";
import type { World } from "../../../../src/games/empire/state/world.js";
import { Act, isMilitary } from "../../../../src/games/empire/vocabulary.js";
import { activityOf, settlementsOf, unitsOf } from "../world.js";
import { type Command, command } from "./command.js";

/** The living soldiers with these ids, or without them the whole army. */
export function soldiersOf({ seat }: Realm, ids?: readonly number[]): Unit[] {
  return unitsOf(seat).filter(({ id, kind }) => isMilitary(kind) && (ids === undefined || ids.includes(id)));
}

function isInContact(world: World, { owner, tile, kind }: Unit): boolean {
  return world.occupancy.hasRivalWithin(owner, tile, world.rules.ranges[kind]);
}

/** Whether any of the soldiers with these ids, or of the whole army, has a rival in range. */
export function isInFight(realm: Realm, ids?: readonly number[]): boolean {
  return soldiersOf(realm, ids).some((unit) => isInContact(realm.world, unit));
}

function holdsRival({ world, seat }: Realm, tile: number): boolean {
  const holder = world.occupancy.holders[tile];
  return holder !== NONE && holder !== seat.index;
}

/** A rival is attacked wherever it stands. To any other tile of their own, soldiers go even out of a fight. */
export function orderTo(realm: Realm, units: readonly number[] | undefined, tile: number): Command {
  const { world, seat } = realm;
  if (holdsRival(realm, tile)) return command("Attack", Act.MoveUnitsAggressive, { units, tile });
  if (world.owners[tile] !== seat.index) return command("March", Act.MoveUnitsAggressive, { units, tile });
  const home = settlementsOf(seat).find((settlement) => settlement.tile === tile);
  const label = isInFight(realm, units) ? "Retreat" : "Guard";
  return command(label, Act.MoveUnitsDefensive, home === undefined ? { units, tile } : { units, settlement: home.id });
}

/** Such as "3 soldiers to attack Elmford.", with a warning if a fight will keep some from going. */
export function armyOrderText(realm: Realm, { action, aim }: Command): string {
  const { world, seat } = realm;
  const soldiers = soldiersOf(realm, aim.units);
  const who = counted(soldiers.length, "soldier");
  const fighters = soldiers.filter((unit) => isInContact(world, unit));
  if (action === Act.MoveUnitsDefensive) {
    const tile = aim.tile === NONE ? settlementOf(seat, aim.settlement).tile : aim.tile;
    const isRetreat = fighters.some((unit) => unit.tile !== tile);
    return `${who} to ${isRetreat ? "retreat to" : "guard"} ${placeName(world, tile)}.`;
  }
  if (aim.tile === NONE) return `${who} to hunt.`;
  const isAttack = holdsRival(realm, aim.tile);
  const held = fighters.filter(
    ({ tile, kind }) => world.board.distance(tile, aim.tile) > (isAttack ? world.rules.ranges[kind] : 0),
  );
  const warning = held.length === 0 ? "" : ` A fight holds ${held.length}: to retreat, pick a tile of your own.`;
  return `${who} to ${isAttack ? "attack" : "march to"} ${placeName(world, aim.tile)}.${warning}`;
}

/** Such as "3 on guard, 9 fighting". */
export function doingsOf(world: World, soldiers: readonly Unit[]): string {
  return [...groupBy(soldiers, (unit) => activityOf(world, unit).doing)]
    .map(([doing, alike]) => `${alike.length} ${doing}`)
    .join(", ");
}
