import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import { threatTo } from "../threats.js";
import { nameOf, settlementsOf } from "../world.js";
import { availabilityOf } from "./availability.js";
import { realmOffers, settlementOffers } from "./offers.js";
import type { OrderQueue } from "./order-queue.js";
import { listed } from "./words.js";

/** A danger that comes and goes is announced again only after this long an absence. */
const CALM_TICKS = 30;

function dangersTo({ world, seat }: Realm): string[] {
  const enemy = threatTo(world, seat);
  return [
    ...(seat.hasIntruder ? ["Rival soldiers are near one of your settlements."] : []),
    ...(enemy === undefined ? [] : [`${nameOf(enemy)}'s army is much stronger than yours.`]),
  ];
}

/** Watches for what a person would want the game to stop for. */
export class Alerts {
  private readonly realm: Realm;
  private readonly orders: OrderQueue;
  private readonly lastSeen = new Map<string, number>();
  /** The chances that the person has let pass since their last order. */
  private readonly passed = new Set<string>();

  constructor(realm: Realm, orders: OrderQueue) {
    this.realm = realm;
    this.orders = orders;
  }

  /** A danger that has just arisen. Ask at every tick. */
  alarm(): string | undefined {
    const { tick } = this.realm.world;
    const dangers = dangersTo(this.realm);
    const fresh = dangers.find((danger) => tick - (this.lastSeen.get(danger) ?? -Infinity) > CALM_TICKS);
    for (const danger of dangers) this.lastSeen.set(danger, tick);
    return fresh;
  }

  /** What can be done now that was not passed over before, and from now on counts as passed over. */
  news(): string | undefined {
    const { realm, orders, passed } = this;
    const taken = [...orders.standing, ...orders.queue].map(({ action }) => action);
    const local = settlementsOf(realm.seat).flatMap((settlement) => settlementOffers(realm, settlement, NONE));
    const fresh = [...realmOffers(realm), ...local]
      .filter(({ command }) => !taken.includes(command.action) && availabilityOf(realm, command).state === "ready")
      .map(({ id, command }) => ({ name: `${id} ${command.aim.settlement}`, label: command.label }))
      .filter(({ name }) => !passed.has(name));
    for (const { name } of fresh) passed.add(name);
    return fresh.length === 0 ? undefined : `Now possible: ${listed([...new Set(fresh.map(({ label }) => label))])}.`;
  }

  forgetPassed(): void {
    this.passed.clear();
  }
}
