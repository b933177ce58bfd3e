import fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_SEED, Random, Stream } from "./random.js";

const draws = (random) => Array.from({ length: 4 }, () => random.bits());

it("gives each seed, stream and lane its own numbers", () => {
  const starts = [
    [0, Stream.Map, 0],
    [1, Stream.Map, 0],
    [MAX_SEED, Stream.Map, 0],
    [0, Stream.Game, 0],
    [0, Stream.Map, 1],
  ];
  expect(new Set(starts.flatMap((start) => draws(new Random().seed(...start)))).size).toBe(20);
});

it("keeps all of its state in its words", () => {
  const words = new Int32Array(4);
  const random = new Random(words).seed(7, Stream.Game);
  expect(draws(new Random(words.slice()))).toEqual(draws(random));
});

it("stays below its bound", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 2 ** 23 }), (seed, bound) => {
    const value = new Random().seed(seed, Stream.Game).below(bound);
    return Number.isInteger(value) && value >= 0 && value < bound;
  });
  fc.assert(property, { seed: 1 });
});

it("makes every order equally likely, also as the first draw of consecutive seeds", () => {
  const counts = new Map();
  const order = new Uint8Array(4);
  for (let seed = 0; seed < 24_000; seed++) {
    new Random().seed(seed, Stream.Game).permute(order, 4);
    counts.set(order.join(), (counts.get(order.join()) ?? 0) + 1);
  }
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
  expect(counts.size).toBe(24);
  // The 99.9th percentile for 23 degrees of freedom.
  expect(chiSquared).toBeLessThan(49.7);
});
