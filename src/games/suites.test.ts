import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { FIRST_SUITE_SEED, versionedName } from "../core/suite.js";
import { FIRST_VALIDATION_SEED } from "../learn/seeds.js";
import { cogsguard } from "./cogsguard/index.js";
import { empire } from "./empire/index.js";
import pins from "./fixtures/suites.json" with { type: "json" };
import { findSuite, hasCases, suitesOf } from "./suites.js";

const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

describe.each([cogsguard, empire])("the suites of $title", (game) => {
  const suites = suitesOf(game).filter(hasCases);
  const cases = [...new Set(suites.flatMap((suite) => suite.cases))];

  // If this fails, read "Changing a suite" in docs/reference/suites.md.
  it("have the cases, configs, seeds and other players that were released", () => {
    const lists = suites.map((suite) => [versionedName(suite), suite.cases.map(({ name }) => name).join(" ")]);
    expect(Object.fromEntries(lists)).toEqual(pins[game.name].suites);
    const setups = cases.map(({ name, config, seeds, others }) => [
      name,
      digest([game.resolveConfig(config), seeds, others]),
    ]);
    expect(Object.fromEntries(setups)).toEqual(pins[game.name].setups);
  });

  it("share no seed between cases, or with a training run", () => {
    const seeds = cases.flatMap((each) => each.seeds);
    expect(new Set(seeds).size).toBe(seeds.length);
    expect(Math.min(...seeds)).toBeGreaterThanOrEqual(FIRST_SUITE_SEED);
    expect(Math.max(...seeds)).toBeLessThan(FIRST_VALIDATION_SEED);
  });

  it("cut into equal blocks, and have every baseline's score on every seed", async () => {
    for (const suite of suites) {
      const stored = await suite.baselines.load();
      const least = Math.min(...suite.cases.map(({ seeds }) => seeds.length));
      for (const { name, seeds } of suite.cases) {
        expect(seeds.length % least).toBe(0);
        for (const { spec } of suite.baselines.policies) expect(stored[spec][name]).toHaveLength(seeds.length);
      }
    }
  });

  it("are found with or without a version, in any spelling", () => {
    for (const name of ["standard", "Standard-V1", " standard_v1 "]) {
      expect(versionedName(findSuite(game, name))).toBe("standard-v1");
    }
    expect(findSuite(game, "all-v1").cases).toEqual(expect.arrayContaining(cases));
    expect(() => findSuite(game, "standrd")).toThrow(/Did you mean "standard"\? Choose from: .*all.*drills/);
    expect(() => findSuite(game, "standard-v9")).toThrow("Choose from: standard-v1.");
  });
});

it("a user's game has no suites", () => {
  expect(() => findSuite({ ...empire, name: "mine", title: "Mine" }, "standard")).toThrow("Mine has no suites.");
});
