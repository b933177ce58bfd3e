import { expect, it } from "vitest";
import { z } from "zod";
import { group, mergeConfig, parseInput, whole } from "./config.js";

const schema = z.strictObject({
  maxSteps: whole(1, 100, 10, ""),
  mode: z.enum(["no_objective", "credit"]).default("credit"),
  modes: z.array(z.enum(["a", "b"])).default([]),
  inner: group({ enabled: z.boolean().default(true) }),
});
const parse = (input) => parseInput("config", schema, input);

it("reads names, numbers, truth values and lists as people type them", () => {
  expect(parse({ MAX_STEPS: " 7 ", Mode: "No-Objective", modes: "A, b", INNER: { Enabled: "Off" } })).toEqual({
    maxSteps: 7,
    mode: "no_objective",
    modes: ["a", "b"],
    inner: { enabled: false },
  });
});

it.each([
  [{ inner: { enabld: true } }, 'Unknown config key "inner.enabld". Did you mean "enabled"?'],
  [{ enabled: true }, 'Unknown config key "enabled". Did you mean "inner.enabled"?'],
  [{ maxSteps: 0 }, 'The config key "maxSteps" must be a whole number from 1 to 100, not 0.'],
  [{ maxSteps: "many" }, 'not "many"'],
  [{ mode: "credits" }, 'The config key "mode" cannot be "credits". Did you mean "credit"?'],
  [{ modes: ["a", 3] }, 'The config key "modes[1]" must be one of a, b, not 3.'],
  [{ inner: 5 }, 'The config key "inner" must be a group of keys (enabled), not 5.'],
  [{ maxSteps: 1, max_steps: 2 }, 'The config key "maxSteps" is given twice.'],
  [JSON.parse('{"__proto__": {"maxSteps": 3}}'), 'Unknown config key "__proto__"'],
  [[], "The config must be a group of keys"],
])("explains what is wrong with %j", (input, message) => {
  expect(() => parse(input)).toThrow(message);
});

it("merges groups key by key, and replaces lists", () => {
  expect(mergeConfig({ a: { b: 1, c: 2 }, d: [1] }, { a: { c: 3 }, d: [2] })).toEqual({ a: { b: 1, c: 3 }, d: [2] });
});
