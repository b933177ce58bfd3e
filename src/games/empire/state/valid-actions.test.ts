import { expect, test } from "vitest";
import { make } from "../../../runtime/env.js";
import { playRandomly } from "../../../runtime/testing/random-play.js";
import { DEFAULT_AIM } from "../rules/aim.js";
import { isValid } from "../rules/validity.js";
import { ACTION_NAMES } from "../vocabulary.js";
import { isValidByDefault } from "./valid-actions.js";
import { worldOf } from "./world.js";

test.each([
  { size: "large", difficulty: "hard" },
  { units: { archer: { cost: { production: 5 } }, warrior: { cost: { gold: 300 } } }, settlements: { spacing: 9 } },
  {
    army: { most: 2 },
    civilians: { workers: 0 },
    research: { gold: 0, science: 1 },
    territory: { claimPricePerTile: 0 },
  },
])("the shortcut agrees with whyNot in every tick of %j", (config) => {
  const env = make("empire", config);
  env.reset(3);
  const world = worldOf(env.simulation.state);
  const answers = (ask) =>
    world.seats.map((seat) => ACTION_NAMES.map((_, action) => +ask(world, seat, action, DEFAULT_AIM))).join();
  playRandomly(env, 3, 1500, () => expect(answers(isValidByDefault)).toBe(answers(isValid)));
});
