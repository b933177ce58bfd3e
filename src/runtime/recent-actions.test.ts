import { expect, it } from "vitest";
import { Act } from "../games/empire/vocabulary.js";
import { findGame } from "../games/registry.js";
import { PolicyBatch } from "./policy-batch.js";
import { verifyReplay } from "./replay-playback.js";

it("keeps every env's actions in order, whenever episodes end, are asked for or take aim", async () => {
  const players = { controlled: [0], others: [], teachers: [] };
  const envs = new PolicyBatch(findGame("empire"), { maxSteps: 45 }, 3, {}, players);
  const { batch } = envs;
  for (let step = 1; step < 140; step++) {
    const actions = [0, 1, 2].map((env) => (step * (env + 1)) % 13);
    if (step % 37 === 0) actions[1] = { action: Act.CollectResources, resource: "stone" };
    await envs.step(actions, "sameStep", batch.seeds);
    if (step === 10) await envs.planReset([null, null, 7])();
    for (const env of step % 23 === 0 ? [0, 1, 2] : []) {
      expect(verifyReplay(envs.replay(env, false)).hash).toBe(batch.hash(env));
    }
  }
  expect([0, 1, 2].map((env) => envs.replay(env, true).steps)).toEqual([45, 45, 45]);
});
