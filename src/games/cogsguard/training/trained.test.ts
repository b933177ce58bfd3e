import { expect, test } from "vitest";
import { runEpisode } from "../../../index.js";

const SEEDS = [0, 1, 2];

test("the built-in network holds junctions on maps that training never saw", async () => {
  let total = 0;
  for (const seed of SEEDS) total += (await runEpisode({ game: "cogsguard", policy: "trained", seed })).score;
  expect(total / SEEDS.length).toBeGreaterThan(0.3);
});
