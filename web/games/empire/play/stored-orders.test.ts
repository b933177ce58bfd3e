import { describe, expect, it } from "vitest";
import { InputError } from "../../../../src/core/errors.js";
import { NONE } from "../../../../src/games/empire/state/fields.js";
import { dispatcherOf } from "./dispatcher.js";
import { armyOffers, claimOn, realmOffers, settlementOffers } from "./offers.js";
import { STANDING_ORDERS } from "./standing.js";
import { storedOrders } from "./stored-orders.js";
import { TestGame } from "./testing/test-game.js";

/** As much of a session as holds orders. */
function makeSession() {
  return { env: new TestGame({}, 0).env, people: [0], timeline: { length: 0 }, subscribe() {} };
}

const PERSON = {
  agent: 0,
  queue: [{ label: "Barracks", action: 11, settlement: 1 }],
  standing: [1, 9],
  pausesOnAlarm: false,
};

describe("stored orders", () => {
  it("bring back every kind of order as it was", () => {
    const [first, second] = [makeSession(), makeSession()];
    const { realm, orders } = dispatcherOf(first, 0);
    const { capital } = realm.seat;
    const local = [...settlementOffers(realm, capital, NONE), ...armyOffers(realm, capital, [4, 7])];
    for (const { command } of [...realmOffers(realm), ...local, claimOn(realm, 5)]) orders.add(command);
    for (const order of STANDING_ORDERS) orders.standing.add(order);
    storedOrders.restore(second, JSON.parse(JSON.stringify(storedOrders.save(first))));
    expect(dispatcherOf(second, 0).orders.queue).toEqual(orders.queue);
    expect(dispatcherOf(second, 0).orders.standing).toEqual(orders.standing);
  });

  it("read version 1", () => {
    const session = makeSession();
    storedOrders.restore(session, { version: 1, people: [PERSON] });
    expect(storedOrders.save(session).people).toEqual([PERSON]);
  });

  it.each([
    [{ agent: 1 }, "no person plays agent 1"],
    [{ standing: [2] }, "people.1.standing.0 cannot be read"],
    [{ queue: [{ label: "Claim", action: 1, tile: [40, 0] }] }, "is off the small map"],
    [{ queue: [{ label: "Temple", action: 12 }] }, "does not say what to make"],
  ])("refuse %j, and change nothing", (damage, words) => {
    const session = makeSession();
    const restore = () => storedOrders.restore(session, { version: 1, people: [PERSON, { ...PERSON, ...damage }] });
    expect(restore).toThrow(InputError);
    expect(restore).toThrow(words);
    expect(dispatcherOf(session, 0).orders.queue).toEqual([]);
  });
});
