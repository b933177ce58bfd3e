import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { summaryLines } from "../cli/summary.js";
import { findGame } from "../games/registry.js";
import { handOver, lineupsOf, stintsOf } from "./lineups.js";
import { checkReplay } from "./replay.js";
import { decodeReplay } from "./replay-bytes.js";
import { verifyReplay } from "./replay-playback.js";

const stored = decodeReplay(readFileSync(new URL("fixtures/replay-v3.json", import.meta.url)));

it("opens a stored replay of format version 3, and credits each player with its own steps", () => {
  const [title, ...lines] = summaryLines(findGame("empire"), verifyReplay(stored), stored, []);
  expect([stored.version, stored.failure.step]).toEqual([3, 9]);
  expect(title).toContain("1 x hard, 1 x easy, then 1 x hard, 1 x mine.mjs from step 4");
  expect(lines.join("\n")).toMatch(/played by hard\n.*played by easy, then mine.mjs from step 4\n/);
});

it("refuses lineups and failures that do not fit their replay", () => {
  const [first, second] = stored.lineups;
  const damaged = [
    [second],
    [second, first],
    [first],
    [first, { ...second, starts: [] }],
    [first, { ...second, step: 10 }],
  ];
  for (const lineups of damaged) expect(() => checkReplay({ ...stored, lineups })).toThrow(/damaged: its lineups/);
  expect(() => checkReplay({ ...stored, failure: { ...stored.failure, agent: 2 } })).toThrow(/names agent 2/);
});

it("keeps an instance while it plays any agent, never revives one, and starts none across sides", () => {
  const later = [
    { step: 5, policies: ["a", "b", "b"] },
    { step: 8, policies: ["a", "a", "b"] },
    { step: 9, policies: ["a", "b", "b"] },
  ];
  const lineups = later.reduce(
    (all, next) => handOver(all, { ...next, starts: [] }, [[0, 1], [2]]),
    lineupsOf({ policies: ["a", "a", "a"] }),
  );
  const told = stintsOf(lineups).map(
    ({ policy, assignments }) => `${policy} ${assignments.map(({ step, agents }) => `${step}:${agents}`).join(" ")}`,
  );
  expect(told).toEqual(["a 0:0,1,2 5:0 8:0,1 9:0", "b 5:1 8:", "b 5:2", "b 9:1"]);
});
