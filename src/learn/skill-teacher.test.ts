import { expect, test } from "vitest";
import { GAMES } from "../games/registry.js";
import { findEncoding, SKILLS_ENCODING } from "../networks/encodings.js";
import { describeTrained, trainedPolicy } from "../networks/trained-policy.js";
import { runEpisode } from "../runtime/episode.js";
import { PolicyBatch } from "../runtime/policy-batch.js";
import { layeredPolicy } from "./testing/layered-policy.js";

test.each(GAMES)("following a network's advice on skills plays its own episode: $name", async (game) => {
  const config = game.resolveConfig({ agents: 2, maxSteps: 80 });
  const label = describeTrained(game, findEncoding(game, SKILLS_ENCODING), config, game.shape(config));
  const definition = trainedPolicy(game, "network", "", layeredPolicy(label, [8]).policy);
  const agents = [0, 1];
  const players = { controlled: agents, others: [], teachers: [{ definition, agents }] };
  const envs = new PolicyBatch(game, config, 1, { control: "skills" }, players);
  for (await envs.planReset([3])(); envs.batch.ended.size === 0; await envs.decide()) {
    const skills = agents.map((agent) => envs.advice(0, agent));
    await envs.step(skills, "never", new Uint32Array());
  }
  const own = await runEpisode({ game, config: { ...config }, policy: definition, seed: 3 });
  expect([own.hash, own.readsState]).toEqual([envs.batch.hash(), false]);
});
