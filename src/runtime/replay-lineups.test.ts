import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { checkReplay } from "./replay.js";

const replay = JSON.parse(readFileSync(new URL("fixtures/replay-v3.json", import.meta.url), "utf8"));
const [first, second] = replay.lineups;
const starting = (starts) => ({ lineups: [first, { ...second, starts }] });

it("takes a replay in which an agent goes back to a policy that was started earlier", () => {
  const lineups = [first, second, { ...first, step: 6, starts: [] }];
  expect(checkReplay({ ...replay, policies: first.policies, lineups }).lineups).toEqual(lineups);
});

it.each([
  ["a policy that was never started", starting([]), "its lineups"],
  ["a policy that was started for another agent", starting([{ policy: "mine.mjs", agents: [0] }]), "its lineups"],
  ["an agent that it lacks", starting([{ policy: "mine.mjs", agents: [1, 2] }]), "its lineups"],
  ["more starts than agents", starting(Array(3).fill(second.starts[0])), "its lineups"],
  ["the failure of an agent that it lacks", { failure: { ...replay.failure, agent: 2 } }, "names agent 2"],
])("refuses a replay with %s", (_, damage, message) => {
  expect(() => checkReplay({ ...replay, ...damage })).toThrow(message);
});
