import { expect, it } from "vitest";
import { SpareSimulations } from "./spare-simulations.js";
import { WALK } from "./testing/walk-game.js";

function counting(envCount) {
  const arenas = [];
  const createArena = (config, count) => arenas.push(count) && WALK.createArena(config, count);
  return { arenas, spares: new SpareSimulations({ ...WALK, createArena }, envCount) };
}

it("doubles a config's stock up to the batch's size, and gives no simulation out twice", () => {
  const { arenas, spares } = counting(12);
  const config = WALK.resolveConfig({});
  const taken = Array.from({ length: 12 }, () => spares.take(config));
  expect([arenas, new Set(taken.map(({ simulation }) => simulation)).size]).toEqual([[1, 1, 2, 4, 4], 12]);
});

it("keeps the configs that were played last, and drops the rest", () => {
  const { arenas, spares } = counting(1);
  const configs = Array.from({ length: 100 }, () => WALK.resolveConfig({}));
  for (const config of [...configs, configs[99], configs[50]]) spares.giveBack(spares.take(config));
  expect(arenas).toHaveLength(100);
  spares.take(configs[0]);
  expect(arenas).toHaveLength(101);
});
