import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { make } from "../../../../runtime/env.js";
import { Episode, runEpisode } from "../../../../runtime/episode.js";
import { MemoryField, Order, Tally } from "../../state/fields.js";
import { STRATEGY_NAMES } from "./strategies.js";

const DRAWN_MAP = readFileSync(new URL("../../fixtures/small-map.txt", import.meta.url), "utf8");

/** Plays seat 0 against `hard`. */
function play(strategy, seed, config = {}) {
  const env = make("empire", { difficulty: "hard", ...config });
  const episode = new Episode(env, { seed, policy: `expert?strategy=${strategy}` });
  const [seat] = env.simulation.world.seats;
  let lastAction = Number.NEGATIVE_INFINITY;
  let leastGap = Number.POSITIVE_INFINITY;
  while (!episode.done) {
    const before = seat.tally(Tally.Actions);
    episode.step();
    if (seat.tally(Tally.Actions) === before) continue;
    leastGap = Math.min(leastGap, env.tick - lastAction);
    lastAction = env.tick;
  }
  const { ending, seats } = env.stats();
  return { ending, tick: env.tick, leastGap, ...seats[0] };
}

describe("the expert", () => {
  const games = Object.fromEntries(STRATEGY_NAMES.map((name) => [name, [0, 1, 2, 3].map((seed) => play(name, seed))]));

  it.each(STRATEGY_NAMES)("beats hard by %s, with valid actions that come no faster than hard's", (name) => {
    expect(games[name].filter(({ score }) => score === 1).length).toBeGreaterThanOrEqual(3);
    for (const { invalidActions, leastGap } of games[name]) {
      expect([invalidActions, leastGap]).toEqual([0, make("empire").config.cpu.hard.pause]);
    }
  });

  it("wins in another way with each strategy", () => {
    for (const { ending, tick } of games.rush) expect([ending, tick < 550]).toEqual(["conquest", true]);
    for (const { ending, tick } of games.boom) expect([ending, tick > 600]).toEqual(["conquest", true]);
    expect(games.land.map(({ ending }) => ending)).toContain("domination");
    expect(games.technology.map(({ ending }) => ending)).toContain("technology");
  });

  it.each([
    ["on the medium map", { size: "medium" }],
    ["on the large map", { size: "large" }],
    ["on a drawn map", { map: DRAWN_MAP }],
    ["with other numbers", { army: { most: 12 }, settlements: { most: 2 }, ticksPerTurn: 2 }],
  ])("wins most games %s", (_, config) => {
    const played = Array.from({ length: 16 }, (_, seed) => play(STRATEGY_NAMES[seed % 4], seed, config));
    expect(played.filter(({ score }) => score === 1).length).toBeGreaterThan(played.length / 2);
    expect(played.filter(({ invalidActions }) => invalidActions > 0)).toEqual([]);
  });

  it("raises an army when it is rushed, and none that early in peace", () => {
    const raised = (rival) => {
      const env = make("empire", { agents: 2, maxSteps: 350 });
      const episode = new Episode(env, { seed: 1, policy: ["expert?strategy=technology", rival] });
      while (!episode.done) episode.step();
      const { warrior, archer } = env.stats().seats[0].raised;
      return warrior + archer;
    };
    expect(raised("noop")).toBe(0);
    expect(raised("expert?strategy=rush")).toBeGreaterThan(10);
  });

  it.each([1, 2])("leaves its race to march on seat %i, which is about to win", (leader) => {
    const techs = Object.keys(make("empire").config.techs).slice(0, 16);
    const seats = [{ gold: 3000, units: [{ kind: "warrior", count: 20 }] }, {}, {}].with(leader, { techs });
    const env = make("empire", { size: "medium", agents: 3, start: { seats } });
    const episode = new Episode(env, { seed: 0, policy: ["expert?strategy=technology", "noop", "noop"] });
    while (env.tick < 12) episode.step();
    const { world } = env.simulation;
    expect(world.seats[0].units[0]).toMatchObject({ order: Order.March, goal: world.seats[leader].capital.tile });
  });

  it("refuses an unknown strategy", async () => {
    await expect(runEpisode({ game: "empire", policy: "expert?strategy=rsuh" })).rejects.toThrow(/"rush"/);
  });
});

describe("the expert as a CPU", () => {
  it("draws each seat's strategy from the seed", () => {
    const env = make("empire", { agents: 0, difficulty: "expert" });
    const drawn = (seed) => {
      env.reset(seed);
      return env.simulation.world.seats.map(({ memory }) => memory[MemoryField.Temper]);
    };
    const draws = Array.from({ length: 30 }, (_, seed) => drawn(seed));
    expect(new Set(draws.map(([first]) => first)).size).toBe(STRATEGY_NAMES.length);
    expect(draws.some(([first, second]) => first !== second)).toBe(true);
    expect(drawn(7)).toEqual(draws[7]);
  });

  it("is imagined by the marshal's look-ahead", async () => {
    const { stats } = await runEpisode({
      game: "empire",
      config: { difficulty: "expert" },
      policy: "marshal?budget=10",
    });
    expect(stats.seats.map(({ invalidActions }) => invalidActions)).toEqual([0, 0]);
    expect(stats.ending).not.toBe("time");
  });
});
