import { describe, expect, it } from "vitest";
import { Order, Tally } from "../../../../src/games/empire/state/fields.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import { unitsOf } from "../world.js";
import { Chances } from "./chances.js";
import { command } from "./command.js";
import { STANDING_ORDERS } from "./standing.js";
import { starting, TestGame } from "./testing/test-game.js";

const CLAIMING = STANDING_ORDERS.filter(({ action }) => action === Act.ExpandTerritory)[0];

describe("the queue", () => {
  it("sends each command as soon as it is valid, and lets later ones pass one that waits", () => {
    const game = new TestGame({});
    for (const id of ["claim", "claim", "granary"]) game.orders.add(game.offer(id));
    expect(game.play(12)).toEqual(["Claim at 0", "Granary at 1", "Claim at 5"]);
  });

  it("lets no later order spend what an earlier one is saving, and says which that is", () => {
    const game = new TestGame(starting({ production: 40, buildings: ["barracks"] }));
    const { realm, orders } = game;
    orders.add(game.offer("warrior"));
    expect(orders.availabilityOf(realm, game.offer("claim"))).toMatchObject({
      state: "short",
      why: "The production is being saved for Warrior.",
    });
    for (const id of ["claim", "claim", "granary"]) orders.add(game.offer(id));
    expect(game.play(90).map((sent) => sent.split(" ")[0])).toEqual(["Granary", "Warrior", "Claim", "Claim"]);
  });

  it("lets a later order spend what is to spare", () => {
    const game = new TestGame(starting({ production: 68, wood: 0, buildings: ["barracks"] }));
    for (const id of ["archer", "claim", "claim"]) game.orders.add(game.offer(id));
    expect(game.play(6)).toEqual(["Claim at 0"]);
  });

  it("does not take a building twice", () => {
    const game = new TestGame({});
    game.orders.add(game.offer("barracks"));
    expect(game.orders.availabilityOf(game.realm, game.offer("barracks"))).toMatchObject({
      state: "barred",
      why: "It is already queued. Needs 10 more wood.",
    });
  });

  it("drops what can no longer be done, and says so", () => {
    const game = new TestGame(starting({ wood: 500 }));
    for (const id of ["granary", "granary"]) game.orders.add(game.offer(id));
    expect(game.play(20)).toEqual(["Granary at 0"]);
    expect(game.reports).toEqual(["Granary was dropped. It is already built."]);
  });

  it("keeps soldiers' orders in sequence, for those who are left", () => {
    const game = new TestGame(starting({ units: [{ kind: "warrior", count: 2 }] }));
    const [{ id }] = unitsOf(game.realm.seat);
    game.orders.add(command("Hunt", Act.MoveUnitsAggressive));
    game.orders.add(command("Hunt", Act.MoveUnitsAggressive, { units: [id] }));
    game.orders.add(command("Guard", Act.MoveUnitsDefensive, { units: [id, 999] }));
    expect(game.play(6)).toEqual(["Hunt at 0", "Hunt at 2", "Guard at 3"]);
    expect(unitsOf(game.realm.seat).map(({ order }) => order)).toEqual([Order.Guard, Order.Hunt]);
  });
});

describe("standing orders", () => {
  it("leave alone what the queue is saving up", () => {
    const game = new TestGame(starting({ production: 20, buildings: ["barracks"] }));
    game.orders.standing.add(CLAIMING);
    game.orders.add(game.offer("warrior"));
    expect(game.play(90).slice(0, 2).join()).toMatch(/^Warrior at \d+,Claim at \d+$/);
  });

  it.each(["small", "large"])("all act, and never invalidly, through a whole game on the %s map", (size) => {
    const game = new TestGame({ ...starting({ buildings: ["barracks", "marketplace", "library"] }), size });
    for (const order of STANDING_ORDERS) game.orders.standing.add(order);
    const labels = new Set(game.play(1500).map((sent) => sent.split(" ")[0]));
    expect([...labels].sort()).toEqual(["Claim", "Research", "Trade", "Warrior"]);
    expect(game.realm.seat.tally(Tally.InvalidActions)).toBe(0);
  });
});

describe("the chances", () => {
  it("tell of a chance once, and not of what a standing order takes care of", () => {
    const { realm, orders } = new TestGame(starting({ food: 30 }));
    const chances = new Chances(realm, orders);
    orders.standing.add(CLAIMING);
    expect([chances.fresh(), chances.fresh()]).toEqual(["Now possible: Granary and Worker.", undefined]);
    chances.forgetPassed();
    orders.standing.clear();
    expect(chances.fresh()).toBe("Now possible: Claim, Granary and Worker.");
  });
});
