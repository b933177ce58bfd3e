import { expect, it } from "vitest";
import { equilibriumOf, rowAt } from "./equilibrium.js";

const rounded = (shares) => shares.map((share) => Number(share.toFixed(2)));

it("gives all to a strategy that beats the others", () => {
  const scores = [
    [0.5, 0.4, 0.9],
    [0.6, 0.5, 0.55],
    [0.1, 0.45, 0.5],
  ];
  expect(rounded(equilibriumOf(scores))).toEqual([0, 1, 0]);
});

it("shares a cycle by the margin between the other two, and leaves out a weak strategy", () => {
  const scores = [
    [0.5, 0.6, 0.2, 0.9],
    [0.4, 0.5, 0.9, 0.9],
    [0.8, 0.1, 0.5, 0.4],
    [0.1, 0.1, 0.6, 0.5],
  ];
  const shares = equilibriumOf(scores);
  for (const [at, share] of [0.5, 0.375, 0.125, 0].entries()) expect(shares[at]).toBeCloseTo(share, 2);
});

it("draws rows by their shares", () => {
  expect([0, 0.2, 0.3, 0.99].map((fraction) => rowAt([0.25, 0, 0.75], fraction))).toEqual([0, 0, 2, 2]);
});
