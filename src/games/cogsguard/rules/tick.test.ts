import { expect, it } from "vitest";
import { make } from "../../../runtime/env.js";
import { scene } from "../testing/scene.js";

it("plays 10 agents on 88 x 88 cells by default", () => {
  const env = make("cogsguard");
  const rows = env.mapText().trim().split("\n");
  expect([env.agentCount, rows.length, rows[0].length]).toEqual([10, 88, 88]);
});

it.each([
  [{}, 1000],
  [{ maxSteps: 10_000 }, 10_000],
  [{ maxSteps: 1 }, 1],
])("with %o terminates at tick %i, even with every agent at 0 hp", (config, ticks) => {
  const game = scene("@", config).rest(ticks - 1);
  expect(game.terminated).toBe(false);
  expect([game.rest(1).terminated, game.truncated]).toEqual([true, false]);
});

it("adds each side's junctions to its `held` every tick, and the hub is not one", () => {
  const { cogs, clips, junctions } = scene("@&JJJJ", { owners: "ccxn" }).rest(7).stats();
  expect([cogs["aligned.junction.held"], clips["aligned.junction.held"], junctions]).toEqual([14, 7, 4]);
});
