import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { ATTEMPTS } from "../../core/drills.js";
import { DRILLS as COGSGUARD } from "../../games/cogsguard/suites/drills.js";
import { DRILLS as EMPIRE } from "../../games/empire/suites/drills.js";
import { findGame } from "../../games/registry.js";
import { planDrills } from "./drill-plan.js";

describe.each([
  { name: "cogsguard", suite: COGSGUARD, digest: "3c994ea8278dfc2d" },
  { name: "empire", suite: EMPIRE, digest: "a5c40c5a94cd80bb" },
])("the drills of $name", ({ name, suite, digest }) => {
  const game = findGame(name);
  const { scenarios, seeds } = planDrills({ game, suite, policies: ["noop"] });

  it("keep the standard game's shape and length", () => {
    const standard = game.resolveConfig({});
    for (const { config } of scenarios.filter((_, at) => at % ATTEMPTS === 0)) {
      const resolved = game.resolveConfig(config);
      expect(game.shape(resolved)).toEqual(game.shape(standard));
      expect(resolved.maxSteps).toBe(standard.maxSteps);
    }
  });

  it("give each attempt at a drill a map of its own", () => {
    expect(new Set(scenarios.map((each) => `${each.case} ${each.config.map}`)).size).toBe(scenarios.length);
  });

  it("are as version 1 was released, since any change needs a new version", () => {
    const text = JSON.stringify([scenarios, seeds, suite.drills.map(({ goal }) => goal)]);
    expect(createHash("sha256").update(text).digest("hex").slice(0, 16)).toBe(digest);
  });
});
