import { expect, test } from "vitest";
import { atLeastZero, bitCount, highestBit, max, min } from "./whole.js";

const VALUES = [1 - 2 ** 30, -1000, -1, 0, 1, 7, 2 ** 30 - 1];

test("min and max agree with Math's", () => {
  for (const one of VALUES) {
    expect(atLeastZero(one)).toBe(Math.max(0, one));
    for (const other of VALUES)
      expect([min(one, other), max(one, other)]).toEqual([Math.min(one, other), Math.max(one, other)]);
  }
});

test("bits are counted and found, the sign bit too", () => {
  expect([0, 1, 0b1011_0000, 1 << 31, -1].map(bitCount)).toEqual([0, 1, 3, 1, 32]);
  expect([1, 0b1011_0000, -1].map(highestBit)).toEqual([0, 7, 31]);
});
