import { expect, it } from "vitest";
import { Hasher } from "./hash.js";

const digest = (words) => new Hasher().add(Int32Array.from(words)).digest();

it("changes with any one bit, with order and with length", () => {
  const zeros = new Array(16).fill(0);
  const flipped = zeros.flatMap((_, word) => Array.from({ length: 32 }, (_, bit) => zeros.with(word, 1 << bit)));
  const inputs = [zeros, zeros.slice(1), [1, 2], [2, 1], ...flipped];
  expect(new Set(inputs.map(digest)).size).toBe(inputs.length);
  expect(digest([])).toMatch(/^[0-9a-f]{16}$/);
});
