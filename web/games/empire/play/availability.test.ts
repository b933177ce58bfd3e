import { describe, expect, it } from "vitest";
import { Random } from "../../../../src/core/random.js";
import { availabilityOf } from "../../../../src/games/empire/skills/availability.js";
import { priceOf } from "../../../../src/games/empire/skills/command.js";
import { NONE, STOCK_NAMES, Tally } from "../../../../src/games/empire/state/fields.js";
import { Act } from "../../../../src/games/empire/vocabulary.js";
import { settlementsOf } from "../world.js";
import { command, toAction } from "./command.js";
import { armyOffers, realmOffers, settlementOffers } from "./offers.js";
import { starting, TestGame } from "./testing/test-game.js";

function allOffers(realm) {
  const local = (settlement) => [
    ...settlementOffers(realm, settlement, NONE),
    ...armyOffers(realm, settlement, undefined),
  ];
  return [...realmOffers(realm), ...settlementsOf(realm.seat).flatMap(local)];
}

describe("what the panel offers", () => {
  it("is ready exactly when the engine takes it, and costs what it says, through whole games", () => {
    const bought = new Set();
    const rich = starting({
      stage: "city",
      population: 12,
      food: 3000,
      production: 3000,
      gold: 3000,
      wood: 900,
      stone: 900,
    });
    for (const [seed, config] of [{ difficulty: "easy" }, { size: "large" }, rich].entries()) {
      const { env, realm } = new TestGame(config, seed);
      const { seat } = realm;
      const random = new Random(new Int32Array(4));
      random.seed(seed, 0);
      while (!env.terminated) {
        const offers = allOffers(realm);
        const offer = offers[random.below(offers.length)];
        const { state, why } = availabilityOf(realm, offer.command);
        const price = priceOf(realm, offer.command);
        const left = STOCK_NAMES.map((name) => seat[name] - price[name]);
        const refusals = seat.tally(Tally.InvalidActions);
        env.step([toAction(realm, offer.command)]);
        expect(seat.tally(Tally.InvalidActions) - refusals).toBe(state === "ready" ? 0 : 1);
        expect(why).toMatch(state === "ready" ? /^$/ : /^[A-Z].*\w\)?\.$/);
        const wasDone = state === "ready" && seat.readyAt(offer.command.action) >= env.tick;
        if (!wasDone || env.tick % realm.world.config.ticksPerTurn === 0) continue;
        bought.add(offer.id);
        for (const [stock, name] of STOCK_NAMES.entries()) if (name !== offer.id) expect(seat[name]).toBe(left[stock]);
      }
    }
    expect([...bought].sort()).toEqual(
      allOffers(new TestGame({}).realm)
        .map(({ id }) => id)
        .sort(),
    );
  });

  it("gives each offer a key of its own", () => {
    const keys = allOffers(new TestGame({}).realm).map(({ key }) => key);
    expect(new Set(keys).size).toBe(keys.length);
  });
});

describe("why not", () => {
  it.each([
    ["barracks", { wood: 45, stone: 0 }, "Needs 15 more wood and 40 more stone."],
    ["upgrade", {}, "Needs a granary, 5 more tiles and 50 more production."],
    [
      "upgrade",
      { stage: "village", production: 400, buildings: ["barracks"] },
      "Needs a granary, a marketplace and 14 more tiles.",
    ],
    ["temple", { stone: 60, gold: 40 }, "Needs a granary."],
    ["library", { stone: 99 }, "Needs a marketplace and 1 more stone."],
    ["palace", { production: 500, stone: 200, gold: 200 }, "Needs a City."],
    ["archer", { production: 60 }, "Needs a barracks."],
    ["settler", { production: 100, population: 4 }, "Needs population 6 (it has 4)."],
    ["worker", { units: [{ kind: "worker", count: 4 }] }, "You may have 4 workers at most."],
    ["research", {}, "Needs 180 more gold."],
  ])("is concrete for %s", (id, start, why) => {
    const game = new TestGame(starting(start));
    expect(availabilityOf(game.realm, game.offer(id)).why).toBe(why);
  });

  it("names the techs that must come first", () => {
    const { realm } = new TestGame(starting({ gold: 3000, techs: ["bronzeWorking", "archery"] }));
    expect(availabilityOf(realm, command("Tactics", Act.ResearchNextTech, { choice: 7 })).why).toBe(
      "Needs Iron working.",
    );
  });

  it("counts a cooldown down, but does not let it hide a lasting reason", () => {
    const game = new TestGame({});
    game.orders.add(game.offer("claim"));
    game.orders.add(game.offer("granary"));
    game.play(2);
    expect(availabilityOf(game.realm, game.offer("claim"))).toMatchObject({
      state: "cooling",
      why: "Ready in 1 turn.",
    });
    expect(availabilityOf(game.realm, game.offer("granary"))).toMatchObject({
      state: "barred",
      why: "It is already built.",
    });
  });
});
