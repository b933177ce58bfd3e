import { expect, test } from "vitest";
import { runEpisode } from "../../../index.js";
import { TRAINED_POLICY, trainedPolicy } from "../../../networks/trained-policy.js";
import first from "../fixtures/trained-v1-neat.json" with { type: "json" };
import { empire } from "../index.js";

const GAMES = 12;

test.each([
  { size: "small", difficulty: "expert" },
  { size: "medium", difficulty: "hard" },
  { size: "large", difficulty: "hard" },
])("the built-in network wins on seeds that training never saw: %j", async (config) => {
  let total = 0;
  for (let seed = 0; seed < GAMES; seed++) {
    total += (await runEpisode({ game: "empire", policy: "trained", config, seed })).score;
  }
  expect(total / GAMES).toBeGreaterThan(0.8);
});

test("the first release's network plays as it did then", async () => {
  const policy = trainedPolicy(empire, "first", "", TRAINED_POLICY.parse(first));
  expect((await runEpisode({ game: "empire", policy, seed: 0 })).hash).toBe("c753e3f2edb9fe87");
});
