// What a person could buy at once.
import { listed } from "../../../../src/core/words.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import { settlementsOf } from "../world.js";
import { type Offer, realmOffers, settlementOffers } from "./offers.js";
import type { OrderQueue } from "./order-queue.js";

/** The offers of the realm and of every settlement that are ready, less what standing orders take care of. */
export function readyOffers(realm: Realm, orders: OrderQueue): Offer[] {
  const standing = [...orders.standing].map(({ action }) => action);
  const local = settlementsOf(realm.seat).flatMap((settlement) => settlementOffers(realm, settlement, NONE));
  return [...realmOffers(realm), ...local].filter(
    ({ command }) => !standing.includes(command.action) && orders.availabilityOf(realm, command).state === "ready",
  );
}

/** Tells of each thing that becomes possible once, until the next order. */
export class Chances {
  private readonly realm: Realm;
  private readonly orders: OrderQueue;
  private readonly passed = new Set<string>();

  constructor(realm: Realm, orders: OrderQueue) {
    this.realm = realm;
    this.orders = orders;
  }

  /** What can be done now that was not passed over before, and from now on counts as passed over. */
  fresh(): string | undefined {
    const { realm, orders, passed } = this;
    const fresh = readyOffers(realm, orders)
      .filter(({ command }) => !orders.queue.some(({ action }) => action === command.action))
      .map(({ id, command }) => ({ name: `${id} ${command.aim.settlement}`, label: command.label }))
      .filter(({ name }) => !passed.has(name));
    for (const { name } of fresh) passed.add(name);
    return fresh.length === 0 ? undefined : `Now possible: ${listed([...new Set(fresh.map(({ label }) => label))])}.`;
  }

  forgetPassed(): void {
    this.passed.clear();
  }
}
