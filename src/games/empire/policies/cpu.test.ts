import { describe, expect, it } from "vitest";
import { make } from "../../../runtime/env.js";
import { Episode, runEpisode } from "../../../runtime/episode.js";
import { Order } from "../state/fields.js";
import { FORGOABLE } from "./ablated-cpu.js";
import { victimOf } from "./victim.js";

const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** How a CPU in seat 0 fares against a medium one, over all the seeds. */
function habitsOf(difficulty) {
  const env = make("empire", { seats: [difficulty, "medium"] });
  const [seat] = env.simulation.world.seats;
  const habits = { earlyTiles: 0, attackTicks: 0, invalid: 0, wins: 0 };
  for (const seed of SEEDS) {
    env.reset(seed);
    while (!env.terminated) {
      env.step([]);
      if (env.tick === 300) habits.earlyTiles += seat.tiles;
      if (env.tick < 700 && seat.units.some(({ order }) => order !== Order.Guard)) habits.attackTicks++;
    }
    habits.invalid += env.stats().seats[0].invalidActions;
    habits.wins += env.score();
  }
  return habits;
}

describe("the CPUs", () => {
  const [easy, medium, hard] = ["easy", "medium", "hard"].map(habitsOf);

  it.each(["earlyTiles", "attackTicks", "wins"])("rise from easy to hard in %s", (habit) => {
    expect(easy[habit]).toBeLessThan(medium[habit]);
    expect(medium[habit]).toBeLessThan(hard[habit]);
  });

  it("give only valid actions", () => {
    expect([easy.invalid, medium.invalid, hard.invalid]).toEqual([0, 0, 0]);
  });

  it.each([1, 2])("pick the weakest neighbour, seat %i, only if they are focused", (weakest) => {
    const army = (seat) => ({ units: [{ kind: "warrior", count: seat === weakest ? 1 : 5 }] });
    const { world } = make("empire", { size: "medium", start: { seats: [{}, army(1), army(2)] } }).simulation;
    expect(victimOf(world, world.seats[0], true).index).toBe(weakest);
    expect(victimOf(world, world.seats[0], false).index).toBe(2);
  });

  it.each([1, 3])("on hard march on the weaker neighbour, seat %i, and not on a weaker seat further off", (weaker) => {
    const counts = [12, 5, 1, 5].with(weaker, 3);
    const seats = counts.map((count) => ({ gold: 3000, units: [{ kind: "warrior", count }] }));
    const cpu = { hard: { warTick: 0, skip: 0 }, scholarDelay: 0 };
    const env = make("empire", { seats: ["hard", "agent", "agent", "agent"], cpu, start: { seats } });
    env.step([0, 0, 0]);
    const { world } = env.simulation;
    expect(world.seats[0].units[0]).toMatchObject({ order: Order.March, goal: world.seats[weaker].capital.tile });
  });

  it.each(["hard", "expert"])("on %s continue a snapshot taken in mid-war exactly, with true caches", (difficulty) => {
    const [env, other] = [0, 1].map(() => make("empire", { size: "large", agents: 0, difficulty }));
    env.reset(4);
    while (!env.terminated) {
      // Whatever a CPU kept outside the state would now be of another game.
      other.reset(5);
      other.step([]);
      other.restore(env.snapshot());
      for (let tick = 0; tick < 7 && !env.terminated; tick++) for (const each of [env, other]) each.step([]);
      expect(other.hash()).toBe(env.hash());
      expect(env.simulation.violations()).toEqual([]);
    }
    expect(env.stats().seats.some(({ razed }) => razed > 0)).toBe(true);
  });
});

describe("a CPU as a policy", () => {
  it("plays the seats that its agents have", async () => {
    const config = { seats: ["easy", "agent", "agent"], maxSteps: 300 };
    const { stats, readsState } = await runEpisode({ game: "empire", config, policy: ["noop", "hard"] });
    expect(readsState).toBe(true);
    expect(stats.seats.map(({ actions }) => actions > 0)).toEqual([true, false, true]);
    expect(stats.seats[2].invalidActions).toBe(0);
  });

  it.each(["hard", "expert"])("on %s leaves the state as it was when it decides", (policy) => {
    const env = make("empire");
    const episode = new Episode(env, { policy, seed: 5 });
    const twin = make("empire");
    twin.reset(5);
    while (!episode.done) {
      episode.step();
      twin.step([env.orders.targets[0] ?? env.orders.ids[0]]);
    }
    expect(twin.snapshot()).toEqual(env.snapshot());
  });

  it.each(FORGOABLE)("can do without any %s", async (name) => {
    const made = async (policy) => {
      const start = { seats: [{ stage: "city", population: 8, production: 3000, stone: 900, gold: 900, wood: 900 }] };
      const [seat] = (await runEpisode({ game: "empire", config: { start, maxSteps: 400 }, policy })).stats.seats;
      return seat.built[name] ?? seat.raised[name];
    };
    expect(await made("hard")).toBeGreaterThan(0);
    expect(await made(`hard?without=${name}`)).toBe(0);
  });
});
