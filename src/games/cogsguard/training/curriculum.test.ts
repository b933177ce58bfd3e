import { expect, test } from "vitest";
import { mergeConfig } from "../../../core/config.js";
import { make } from "../../../runtime/env.js";
import { cogsguard } from "../index.js";
import { curriculum, skillStages } from "./curriculum.js";

const map = "#########\n#@.&.J.@#\n#.=.A.M.#\n#########";

test.each([
  {},
  { rules: "classic" },
  { agents: 1 },
  { agents: 20 },
  { map },
  { maxSteps: 5, limits: { heart: 1, hp: 60, energy: 9 }, gear: { aligner: { influence: 5 } }, stock: { limit: 40 } },
])("every stage plays, with the shape of its config: %j", (keys) => {
  const { config, shape } = make(cogsguard, keys);
  for (const stage of [...curriculum(config), ...skillStages(config)]) {
    const env = make(cogsguard, mergeConfig(config, stage.config));
    env.reset(0);
    env.step(new Uint8Array(env.agentCount));
    expect(env.shape).toEqual(shape);
  }
});

test.each([curriculum, skillStages])(
  "the last stage changes only rewards, and a config's own are kept: %#",
  (stagesOf) => {
    expect(Object.keys(stagesOf(make(cogsguard).config).at(-1).config)).toEqual(["rewards", "milestones", "credit"]);
    const stages = stagesOf(make(cogsguard, { rewards: ["objective"] }).config);
    expect(stages.at(-1).config).toEqual({});
    expect(stages.filter(({ config }) => "rewards" in config)).toEqual([]);
  },
);
