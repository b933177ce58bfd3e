import { expect, test } from "vitest";
import { drawFloats, worstGap } from "../testing/plain-network.js";
import { lengthOf, stepAdam } from "./adam.js";

function fresh(parameters) {
  return { parameters, means: parameters.map(() => 0), squares: parameters.map(() => 0), steps: 0 };
}

test("steps follow Kingma and Ba's algorithm", () => {
  const [count, scale, rate] = [6, 0.25, 0.1];
  const optimised = fresh(drawFloats(count, 0));
  const plain = Array.from(optimised.parameters, (value) => ({ value, mean: 0, square: 0 }));
  for (let step = 1; step <= 50; step++) {
    const gradient = drawFloats(count, step, 8);
    stepAdam(optimised, gradient, scale, rate);
    for (const [at, entry] of plain.entries()) {
      entry.mean = 0.9 * entry.mean + 0.1 * scale * gradient[at];
      entry.square = 0.999 * entry.square + 0.001 * (scale * gradient[at]) ** 2;
      entry.value -= (rate * entry.mean) / (1 - 0.9 ** step) / Math.sqrt(entry.square / (1 - 0.999 ** step));
    }
  }
  const expected = plain.map(({ value }) => value);
  expect(worstGap(expected, optimised.parameters)).toBeLessThan(1e-4);
});

test("a parameter without a gradient stays, and a mean that dies away reaches 0", () => {
  const optimised = fresh(Float32Array.of(3, 3));
  stepAdam(optimised, Float32Array.of(0, 1), 1, 0.1);
  for (let step = 0; step < 700; step++) stepAdam(optimised, new Float32Array(2), 1, 0.1);
  expect([optimised.parameters[0], optimised.means[1]]).toEqual([3, 0]);
});

test("a gradient's length is Euclid's", () => {
  expect(lengthOf(Float32Array.of(3, -4, 12))).toBe(13);
});
