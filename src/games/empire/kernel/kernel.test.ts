import { describe, expect, test } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { makeBatch } from "../../../runtime/batch.js";
import { make } from "../../../runtime/env.js";
import { createArena } from "../arena.js";
import { resolveConfig } from "../config/resolve.js";
import { BASIC_DIFFICULTIES } from "../config/schema.js";
import { SIZES } from "../map/board.js";
import { Rulebook } from "../rules/rulebook.js";
import { worldOf } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { createKernelArena } from "./kernel-simulation.js";

const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
const differs = (one, other) => !bytesOf(one).equals(bytesOf(other));

/** Moves every number, so that a key which the kernel ignores or mistakes for another shows. */
function shaken(value, random, key) {
  if (typeof value === "number") {
    if (key === "agents" || key.endsWith("Percent") || value <= 0) return value;
    return Math.max(1, Math.round(value * (0.6 + 0.8 * random.fraction())) + (value < 4 ? random.below(2) : 0));
  }
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, shaken(each, random, name)]));
}

function configFor(seed) {
  const random = new Random().seed(seed, Stream.Statistics);
  const size = SIZES[seed % SIZES.length];
  const seats = Array.from({ length: SIZES.indexOf(size) + 2 }, () => BASIC_DIFFICULTIES[random.below(4)] ?? "agent");
  const usual = resolveConfig({ size, seats: seats.with(random.below(seats.length), "agent") });
  if (seed < SIZES.length) return usual;
  const percents = {
    victory: { dominationPercent: random.between(60, 90), technologyPercent: random.between(50, 100) },
    threat: { strengthPercent: random.between(50, 300), distance: random.between(3, 15) },
  };
  const config = { ...shaken(usual, random, ""), ...percents, shaping: random.fraction() };
  config.stages.city.maxPopulation += 20;
  config.stages.empire.maxPopulation += 50;
  for (const group of [config.happiness, config.combat, config.cpu]) {
    for (const key of Object.keys(group).filter((name) => name.endsWith("Percent")))
      group[key] = random.between(40, 100);
  }
  return resolveConfig(config);
}

/** Mostly what the mask allows, so that the agents get far. */
function draw({ masks }, ids, random) {
  for (let row = 0; row < ids.length; row++) {
    ids[row] = random.below(Act.Count);
    while (masks[row * Act.Count + ids[row]] === 0 && random.chance(90)) ids[row] = random.below(Act.Count);
  }
}

test.each(Array.from({ length: 30 }, (_, seed) => seed))("the kernel plays config %i as the rules do", (seed) => {
  const config = configFor(seed);
  const arenas = [createKernelArena(new Rulebook(config), 3), createArena(config, 3)];
  const [kernel, plain] = arenas;
  const random = new Random().seed(seed, Stream.Policy);
  const ids = new Int32Array(plain.rewards.length);
  const orders = { ids, targets: Array.from(ids, () => undefined) };
  const restart = (env, start) => {
    for (const { simulations } of arenas) {
      start(simulations[env]);
      simulations[env].observe();
    }
  };
  for (let env = 0; env < 3; env++) restart(env, (each) => each.reset(100 * seed + env));
  for (let step = 0; step < 1500; step++) {
    draw(plain, ids, random);
    for (const name of ["observations", "masks", "rewards"]) kernel[name].fill(7);
    const [isEventful, expected] = arenas.map((arena) => arena.stepAll(orders, 1000));
    const wrong = [
      ...["observations", "masks", "rewards"].filter((name) => differs(kernel[name], plain[name])),
      ...plain.simulations.flatMap(({ state }, env) =>
        differs(state, kernel.simulations[env].state) ? `state ${env}` : [],
      ),
    ];
    if (wrong.length > 0 || isEventful !== expected) expect.fail(`Step ${step} differs: ${wrong}`);
    for (const [env, { over }] of plain.simulations.entries()) {
      if (over) restart(env, (each) => each.reset(step));
      else if (random.below(400) === 0) restart(env, (each) => each.refresh());
    }
  }
});

describe("an env of a batch in the kernel", () => {
  /** Plays a batch beside a single env, which stands for its env 2. */
  function playBeside(visit, aimed = () => undefined) {
    const [batch, env] = [makeBatch("empire", {}, 8), make("empire")];
    batch.reset(5);
    env.reset(7);
    for (let tick = 0; tick < 200; tick++) {
      const action = aimed(tick) ?? tick % Act.Count;
      batch.step(Array(8).fill(0).with(2, action));
      env.step([action]);
      visit(batch, env, tick);
      expect(batch.hash(2)).toBe(env.hash());
      expect(differs(batch.env(2).observations, env.observations)).toBe(false);
    }
    return batch.env(2).simulation;
  }

  test("stays there when it is seldom asked anything", () => {
    const simulation = playBeside((batch, env, tick) => {
      if (tick % 50 === 0) expect([batch.stats()[2], batch.render(2)]).toEqual([env.stats(), env.render()]);
    });
    expect(simulation.own).toBeUndefined();
  });

  test("stays there through the end of an episode", () => {
    const batch = makeBatch("empire", { maxSteps: 3 }, 8);
    for (let tick = 0; tick < 60; tick++) batch.step(new Uint8Array(8));
    expect(batch.env(2).simulation.own).toBeUndefined();
  });

  test("leaves it when it is asked in every tick", () => {
    expect(playBeside((batch, env) => expect(batch.stats(2)).toEqual(env.stats())).own).toBeDefined();
  });

  test("gives a world that stays live", () => {
    const held = [];
    playBeside((batch, env, tick) => {
      if (tick === 40) held.push(worldOf(batch.env(2).simulation.state));
      for (const world of held) expect(world.seats[1].tiles).toBe(env.simulation.world.seats[1].tiles);
    });
  });

  test("plays on a retreat that was ordered before a snapshot", () => {
    const seats = [{ tiles: [[3, 6]], units: [{ kind: "warrior", count: 3, tile: [9, 6] }], gold: 500 }];
    const config = { map: make("empire", { generator: { hills: 0, mountains: 0 } }).mapText(), start: { seats } };
    const [source, batch] = [makeBatch("empire", config, 8), makeBatch("empire", config, 8)];
    source.step(Array(8).fill({ action: Act.MoveUnitsDefensive, tile: [3, 6] }));
    batch.restore(source.snapshot());
    for (let tick = 0; tick < 30; tick++) {
      for (const each of [source, batch]) each.step(new Uint8Array(8));
      expect([batch.hash(2), differs(batch.observations, source.observations)]).toEqual([source.hash(2), false]);
    }
    expect(batch.env(2).simulation.own).toBeUndefined();
    const { board, seats: played } = source.env(2).simulation.world;
    expect(board.hexOf(played[0].units[0].tile)).toEqual([3, 6]);
  });

  test("takes an aimed action", () => {
    const simulation = playBeside(
      () => undefined,
      (tick) => (tick === 30 ? { action: Act.CollectResources, resource: "stone" } : undefined),
    );
    expect(simulation.violations()).toEqual([]);
  });
});
