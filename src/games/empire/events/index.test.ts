import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { concerns, toneFor } from "../../../core/events.js";
import { sum } from "../../../core/lists.js";
import { Random, Stream } from "../../../core/random.js";
import { make } from "../../../runtime/env.js";
import { Result, Tally } from "../state/fields.js";
import { worldOf } from "../state/world.js";
import { at, scene } from "../testing/scene.js";
import { Act } from "../vocabulary.js";
import { isLoss } from "./losses.js";
import { nameOf } from "./words.js";

const GAMES = [
  ["small", { seats: ["easy", "easy"] }, 1],
  ["medium", { seats: ["medium", "hard", "easy"] }, 2],
  ["large", { seats: ["hard", "medium", "hard", "medium"] }, 3],
];

function started(config, seed) {
  const env = make("empire", config);
  env.reset(seed);
  return env;
}

/** With every agent idle. */
function logOf(env, ticks = Infinity) {
  const read = env.game.readEvents(env.simulation);
  const events = [];
  for (const end = env.tick + ticks; !env.terminated && env.tick < end; ) {
    env.step(new Array(env.agentCount).fill(0));
    events.push(...read());
  }
  return events;
}

test.each(GAMES)("the events of a %s game agree with the engine's tallies", (_, config, seed) => {
  const env = started(config, seed);
  const events = logOf(env);
  const { seats } = worldOf(env.simulation.state);
  const count = (words) => events.filter(({ text }) => text.includes(words)).length;
  for (const seat of seats) {
    const name = nameOf(seat);
    const buildings = [0, 1, 2, 3, 4, 5].reduce((sum, building) => sum + seat.tally(Tally.Built + building), 0);
    expect(count(`${name} founds`)).toBe(seat.tally(Tally.Founded));
    expect(count(`${name} builds`)).toBe(buildings);
    expect(count(`${name} learns`)).toBe(seat.techCount);
    expect(count(`${name} is out`)).toBe(Number(!seat.alive));
    expect(count(`${name} wins`)).toBe(Number(seat.result === Result.Won));
  }
  const wars = seats.flatMap((seat) => seats.filter(({ index }) => index > seat.index && seat.clashTurn(index) > 0));
  expect(count("War breaks out")).toBe(wars.length);
  expect(count(" falls")).toBe(seats.reduce((sum, seat) => sum + seat.tally(Tally.Razed), 0));
  expect(count(" join battle") + count(" attacks ")).toBeGreaterThanOrEqual(count(" is over"));
  expect(events.filter(({ minor }) => minor).length).toBeGreaterThan(events.length / 2);
});

test("an idle agent is warned of a threat once, and its loss is bad news", () => {
  const bad = logOf(started({ difficulty: "hard" }, 1)).filter(({ badFor }) => badFor?.includes(0));
  expect(bad.filter(({ text }) => text.startsWith("Orange threatens Blue"))).toHaveLength(1);
  expect(bad.at(-1)?.text).toMatch(/^Orange wins/);
});

test.each([
  [3, 1],
  [4, 0],
])("a rival soldier %i tiles from the capital brings %i warnings", (distance, warnings) => {
  const map = started({ generator: { hills: 0, mountains: 0 } }, 1).mapText();
  const seats = [{}, { units: [{ kind: "warrior", tile: [2 + distance, 6] }] }];
  const events = logOf(started({ agents: 2, map, maxSteps: 30, start: { seats } }, 1));
  expect(events.filter(({ text }) => text.startsWith("Rival soldiers"))).toHaveLength(warnings);
});

test("every lost unit is in the log at its tick, and reading the log changes no hash", () => {
  const seen = new Set();
  const players = fc.array(fc.constantFrom("agent", "medium", "hard", "expert"), { minLength: 2, maxLength: 4 });
  const start = { buildings: ["barracks"], units: [{ kind: "warrior", count: 8 }], production: 600 };
  const property = fc.property(players, fc.nat(), (seats, seed) => {
    const config = { seats, start: { seats: seats.map(() => start) }, maxSteps: 900 };
    const [env, unread] = [started(config, seed), started(config, seed)];
    const world = worldOf(env.simulation.state);
    const read = env.game.readEvents(env.simulation);
    const random = new Random().seed(seed, Stream.Policy);
    // A settler that founds is gone too, but is not lost.
    const lostSoFar = (seat) =>
      8 + sum([0, 1, 2, 3].map((kind) => seat.tally(Tally.Raised + kind))) - seat.tally(Tally.Founded) - seat.unitCount;
    const logged = seats.map(() => 0);
    while (!env.terminated) {
      const actions = Array.from({ length: env.agentCount }, () => random.below(Act.Count));
      for (const each of [env, unread]) each.step(actions);
      for (const { seat, text, count } of read().filter(isLoss)) {
        const named = [...text.matchAll(/(\d+) (?:warrior|archer|settler|worker)/g)].map(([, each]) => Number(each));
        expect([text.split(" ")[0], sum(named)]).toEqual([nameOf(world.seats[seat]), count]);
        logged[seat] += count;
        seen.add(/desertion|no capital/.exec(text)?.[0] ?? "killed");
      }
      if (world.seats.some((seat) => lostSoFar(seat) !== logged[seat.index])) expect.fail(`Tick ${env.tick} differs.`);
    }
    expect(env.hash()).toBe(unread.hash());
  });
  fc.assert(property, { seed: 17, numRuns: 30 });
  expect([...seen].sort()).toEqual(["desertion", "killed", "no capital"]);
});

describe("a war", () => {
  const hunt = (game) => game.act(Act.MoveUnitsAggressive);
  const told = (events) => events.map(({ text }) => text);

  test("is told from its first strike to the fall, with who did what", () => {
    const game = hunt(scene("0 . . aW3 . . bH:bK", { a: { gold: 500 } }));
    const events = logOf(game, 60).filter(({ kind, text }) => kind !== "threat" && !text.includes("Glenwell"));
    expect(told(events)).toEqual([
      "Rival soldiers are near Orange's Glendale",
      "War breaks out between Blue and Orange",
      "Blue and Orange join battle near Glendale",
      "Blue attacks Orange's Glendale",
      "Orange loses 1 worker to Blue at Glendale",
      "Orange's Glendale falls to Blue",
      "The battle near Glendale is over: Blue lost 0 units, and Orange lost 1",
    ]);
    const fall = events.find(({ kind }) => kind === "fall");
    expect([toneFor(fall, 0), toneFor(fall, 1), fall.tile]).toEqual(["good", "bad", at(6)]);
  });

  test("is lost by whoever loses a settlement in it, whatever it cost the other", () => {
    const game = hunt(scene("0 aW3 . . . aK2 bH:bW", { a: { gold: 900 } }));
    const events = logOf(game, 90);
    const toll = events.find(({ kind }) => kind === "aftermath");
    expect(told(events)).toContain("Orange's Glendale falls to Blue");
    expect(toll.text).toMatch(/Blue lost 1 unit, and Orange lost 1/);
    expect([toneFor(toll, 0), toneFor(toll, 1)]).toEqual(["good", "bad"]);
  });

  test("alarms those who fight or lose, and no bystander", () => {
    const env = started({ seats: ["agent", "hard", "hard", "hard"] }, 3);
    const events = logOf(env).filter(({ kind }) => ["battle", "attack", "loss", "fall", "aftermath"].includes(kind));
    const [own, others] = [true, false].map((is) => events.filter(({ text }) => text.includes("Blue") === is));
    expect(Math.min(own.length, others.length)).toBeGreaterThan(0);
    expect(others.filter((event) => concerns(event, 0))).toEqual([]);
    expect(told(own.filter(({ alarms, text }) => !alarms.includes(0) && !/to Blue/.test(text)))).toEqual([]);
  });

  test("has a soldier desert when the gold runs out", () => {
    const [event] = logOf(scene("0:aW5", { a: { gold: 0 } }), 3).filter(isLoss);
    expect(event).toMatchObject({ kind: "desertion", alarms: [0] });
    expect(event.text).toBe("Blue loses 1 warrior to desertion, with no gold for upkeep");
  });
});
