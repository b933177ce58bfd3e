import { expect, it } from "vitest";
import { StallCounter } from "./stall-counter.js";

it("counts afresh when a policy is called and when loading ends", () => {
  const counter = new StallCounter();
  const loading = [1, 1, 1].map((pulse) => counter.check(pulse, true));
  const playing = [1, 1, 2, 2].map((pulse) => counter.check(pulse, false));
  expect([...loading, ...playing]).toEqual([0, 1, 2, 0, 1, 0, 1]);
});
