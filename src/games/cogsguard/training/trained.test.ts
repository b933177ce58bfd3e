import { expect, test } from "vitest";
import { runEpisode } from "../../../index.js";
import { TRAINED_POLICY, trainedPolicy } from "../../../networks/trained-policy.js";
import first from "../fixtures/trained-v1-layers.json" with { type: "json" };
import { cogsguard } from "../index.js";

const SEEDS = [0, 1, 2, 3];

async function scoreOf(policy, config) {
  let total = 0;
  for (const seed of SEEDS) total += (await runEpisode({ game: "cogsguard", policy, config, seed })).score;
  return total / SEEDS.length;
}

test.each([{}, { clips: "hard" }, { agents: 4 }])(
  "the built-in network keeps up with marshal on maps that training never saw: %j",
  async (config) => {
    expect(await scoreOf("trained", config)).toBeGreaterThan((await scoreOf("marshal", config)) - 0.05);
  },
);

test("the first release's network plays as it did then", async () => {
  const policy = trainedPolicy(cogsguard, "first", "", TRAINED_POLICY.parse(first));
  expect((await runEpisode({ game: "cogsguard", policy, seed: 0 })).hash).toBe("b1ec41f385fe651b");
});
