import { expect, test } from "vitest";
import { runEpisode } from "../../../index.js";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

test("the built-in network beats medium on seeds that training never saw", async () => {
  let total = 0;
  for (const seed of SEEDS) {
    total += (await runEpisode({ game: "empire", policy: "trained", config: { difficulty: "medium" }, seed })).score;
  }
  expect(total / SEEDS.length).toBeGreaterThan(0.8);
});
