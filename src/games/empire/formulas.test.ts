import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkCases } from "./testing/cases.js";

const { cases } = JSON.parse(readFileSync(new URL("fixtures/cases.json", import.meta.url), "utf8"));
const trade = { kind: "trade", input: { stage: 1, buildings: ["marketplace"] }, expect: { trade: 4 } };

test("the formulas pass the reference cases", () => {
  expect(checkCases(cases)).toBe(60);
});

test.each([
  [{ ...trade, expect: { trade: 5 } }, "case 2: trade.trade is 4, not 5"],
  [{ ...trade, expect: { tax: 4 } }, "trade.tax is unknown"],
  [{ ...trade, expect: {} }, "expects nothing"],
  [{ ...trade, kind: "tax" }, "case 2: kind"],
  [{ ...trade, input: { ...trade.input, tax: 1 } }, 'Unknown input key "tax"'],
  [{ ...trade, input: { stage: 1, buildings: ["mill"] } }, "buildings"],
  [{ ...trade, input: { buildings: [] } }, "is missing"],
])("a wrong case fails: %j", (wrong, message) => {
  expect(() => checkCases([trade, wrong])).toThrow(message);
});

test.each([
  [0, 5],
  [1, 15],
  [2, 30],
  [3, 50],
  [4, 100],
])("stage %i holds %i people, and 3 more with a granary", (stage, room) => {
  const input = { stage, population: room, growth: 15 * room, surplus: 0 };
  const cases = [
    { kind: "growth", input: { ...input, buildings: [] }, expect: { maxPopulation: room, grows: false } },
    { kind: "growth", input: { ...input, buildings: ["granary"] }, expect: { maxPopulation: room + 3, grows: true } },
  ];
  expect(checkCases(cases)).toBe(2);
});
