import { describe, expect, it } from "vitest";
import { findGame } from "../../games/registry.js";
import { readSettings } from "./settings.js";
import { conflictOf, rechecksFor, termsOf } from "./terms.js";

const game = findGame("empire");
const DEFAULTS = readSettings(game, undefined);
const MODELS = { models: ["small"], maxCalls: 9, maxTokens: 99 };
const FAILURE = { kind: "timeout", step: 0, player: 0, reason: "Slow." };

function terms({ limits = {}, isTrusted = false, ...changes } = {}) {
  const settings = { ...DEFAULTS, ...changes, limits: { ...DEFAULTS.limits, ...limits } };
  return termsOf(game, settings, isTrusted, "any secret at all");
}

const result = (kind, player, failure = undefined) => ({ task: { kind, players: [player, "easy"] }, failure });
const RESULTS = [
  result("check", "rated"),
  result("check", "new"),
  result("check", "out", FAILURE),
  result("match", "rated"),
];

function rechecks(now, isAsked = false, results = RESULTS) {
  const entries = results.map(({ task }) => ({ id: task.players[0] }));
  return rechecksFor({ game, config: {}, rosters: [{ entries, rounds: [results] }] }, terms(), now, isAsked);
}

describe("a change of terms within a season", () => {
  it.each([
    [{ allowState: true }],
    [{ allowModels: MODELS }],
    [{ readable: ["/opt/java"] }],
    [{ isTrusted: true }],
    [{ limits: { memoryMegabytes: 2000 } }],
  ])("may be %j, which lets those that failed their check try again", (change) => {
    expect(conflictOf(game, terms(), terms(change))).toBeUndefined();
    expect(rechecks(terms(change))).toEqual(["out"]);
  });

  it("is none if a default is only spelled out", () => {
    const spelled = terms({ config: { maxSteps: game.resolveConfig({}).maxSteps }, title: "Other", games: 3 });
    expect(conflictOf(game, terms(), spelled)).toBeUndefined();
    expect(rechecks(spelled)).toEqual([]);
    expect(rechecks(spelled, true)).toEqual(["out"]);
  });

  it.each([
    [terms(), terms({ config: { maxSteps: 7 } }), /"maxSteps" was \d+, and is now 7/],
    [{ ...terms(), rulesVersion: 0 }, terms(), /rules had version 0/],
    [terms({ allowState: true }), terms(), /"allowState" was true/],
    [terms({ allowModels: MODELS }), terms(), /"small" was allowed/],
    [terms({ allowModels: MODELS }), terms({ allowModels: { ...MODELS, maxCalls: 1 } }), /"maxCalls" was 9/],
    [terms({ limits: { stepSeconds: 99 } }), terms(), /"stepSeconds" was 99/],
  ])("cannot make results incomparable (%#)", (before, now, reason) => {
    expect(conflictOf(game, before, now)).toMatch(reason);
  });

  it("forgives rated failures under a limit that is raised, and on request those that put an entry out", () => {
    const results = [
      ...["slow", "buggy"].map((id) => result("check", id)),
      result("match", "slow", FAILURE),
      result("match", "buggy", { ...FAILURE, kind: "error" }),
    ];
    expect(rechecks(terms({ limits: { stepSeconds: 99 } }), false, results)).toEqual(["slow", "buggy"]);
    expect(rechecks(terms(), true, results)).toEqual(["slow"]);
    expect(rechecks(terms({ allowState: true }), false, results)).toEqual([]);
  });

  it("checks again all who are not rated yet, if it makes things harder", () => {
    expect(rechecks(terms({ limits: { stepSeconds: 0.1 } }))).toEqual(["new", "out"]);
  });
});
