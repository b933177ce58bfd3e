import { expect, it } from "vitest";
import { Random } from "../../../core/random.js";
import { make } from "../../../runtime/env.js";
import type { EmpireConfig } from "../config/schema.js";
import { rulesText } from "./rules.js";

const DEFAULTS = make("empire").config as EmpireConfig;

/** The numbers that the rules leave to the prompts, or that steer only CPUs, maps, rewards and defaults. */
const UNTOLD =
  /^(agents|shaping|generator|cpu|start|threat|happiness\.(least|most|surplusPerPoint|per|contentPercent)|yields\.(food|production|gold)$|growth\.(thr|sta)|cooldowns\.(research|attack|defend)|combat\.\w+(Healing|Distance)|civilians\.settler|units\.(settler|worker)\.health|territory\.\w*[dD]istance|settlements\.siteRadius|economy\.conflictTurns)|\.value$/;

function* numbersIn(group: object, path = ""): Iterable<[string, Record<string, number>, string]> {
  for (const [key, value] of Object.entries(group)) {
    if (typeof value === "number") yield [path + key, group as Record<string, number>, key];
    else if (value !== null && typeof value === "object") yield* numbersIn(value, `${path}${key}.`);
  }
}

it("follows every number of the config that a player needs", () => {
  const random = new Random().seed(1, 0);
  const config = structuredClone(DEFAULTS);
  const derived = /^(maxSteps|victory|units.settler.populationAbove|buildings.marketplace.gold)/;
  const usual = rulesText(config, [0]);
  for (const [path, group, key] of numbersIn(config)) {
    if (UNTOLD.test(path)) continue;
    const old = group[key];
    group[key] = 7000 + random.below(1000);
    const rules = rulesText(config, [0]);
    if (derived.test(path)) expect(rules, path).not.toBe(usual);
    else expect(rules.includes(`${group[key]}`), path).toBe(true);
    group[key] = old;
  }
});

it("names the seat, its rivals and what wins", () => {
  const { config } = make("empire", { size: "large", seats: ["hard", "agent", "easy", "agent"], maxSteps: 300 });
  const rules = rulesText(config as EmpireConfig, [1]);
  expect(rules).toContain("as Pink against Blue, Orange and Yellow");
  expect(rules).toContain("owning 163 tiles, knowing 19 techs, or owning most tiles at turn 100.");
});
