import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { ATTEMPTS } from "../../core/drills.js";
import { DRILLS as COGSGUARD } from "../../games/cogsguard/suites/drills.js";
import { DRILLS as EMPIRE } from "../../games/empire/suites/drills.js";
import { findGame } from "../../games/registry.js";
import { PATIENCE } from "../ledger.js";
import { planDrills } from "./drill-plan.js";

describe.each([
  { name: "cogsguard", suite: COGSGUARD, digest: "fe1eefd773173a5f" },
  { name: "empire", suite: EMPIRE, digest: "e56fa76ce21bd1ca" },
])("the drills of $name", ({ name, suite, digest }) => {
  const game = findGame(name);
  const { scenarios, seeds, tasks } = planDrills({ game, suite, policies: ["noop"] });

  it("keep the standard game's shape and length", () => {
    const standard = game.resolveConfig({});
    for (const { config } of scenarios.filter((_, at) => at % ATTEMPTS === 0)) {
      const resolved = game.resolveConfig(config);
      expect({ ...game.shape(resolved), agentCount: 0 }).toEqual({ ...game.shape(standard), agentCount: 0 });
      expect(resolved.maxSteps).toBe(standard.maxSteps);
    }
  });

  it("give the policy the standard game's agents", () => {
    const counts = tasks.map(({ lineup }) => lineup.seats.filter((entrant) => entrant === 0).length);
    expect(new Set(counts)).toEqual(new Set([game.shape(game.resolveConfig({})).agentCount]));
  });

  it("do not give a policy up for hanging in one drill", () => {
    expect(new Set(tasks.slice(0, PATIENCE).map(({ scenario }) => scenarios[scenario].case)).size).toBe(PATIENCE);
    expect(new Set(tasks.map(({ scenario }) => scenario)).size).toBe(scenarios.length);
  });

  it("give each attempt at a drill a map of its own", () => {
    expect(new Set(scenarios.map((each) => `${each.case} ${each.config.map}`)).size).toBe(scenarios.length);
  });

  it("are as version 1 was released, since any change needs a new version", () => {
    // The defaults are in it, so that a change to one of those is noticed too.
    const text = JSON.stringify([
      game.resolveConfig({}),
      scenarios,
      seeds,
      suite.drills.map(({ goal, others }) => [goal, others]),
    ]);
    expect(createHash("sha256").update(text).digest("hex").slice(0, 16)).toBe(digest);
  });
});
