import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { makeBatch } from "./batch.js";
import { make } from "./env.js";
import { playRandomly } from "./testing/random-play.js";

describe("make", () => {
  it("names the nearest game, key or option for a typo", () => {
    expect(() => make("cogsgaurd")).toThrow(/Unknown game "cogsgaurd". Did you mean "cogsguard"\?/);
    expect(() => make("cogsguard", { maxStep: 5 })).toThrow(/"maxStep". Did you mean "maxSteps"\?/);
    expect(() => make("cogsguard", {}, { steplimt: 5 })).toThrow(/Did you mean "stepLimit"\?/);
  });

  it("takes seeds 0 and 2^32 - 1, and counts on from the last seed when given none", () => {
    const env = make("CogsGuard");
    const seeds = [undefined, undefined, 2 ** 32 - 1, undefined].map((seed) => {
      env.reset(seed);
      return env.seed;
    });
    expect(seeds).toEqual([0, 1, 2 ** 32 - 1, 0]);
  });

  it("says whose action is wrong", () => {
    expect(() => make("cogsguard", { agents: 2 }).step([0, 12])).toThrow(
      "The action of agent 1: 12 is not an action id. Give a whole number from 0 to 11.",
    );
    expect(() => makeBatch("cogsguard", { agents: 2 }, 2).step([0, 0, "x", 0])).toThrow(/env 1, agent 0: "x"/);
    expect(() => make("cogsguard").step([0])).toThrow(/list of 10 actions.*not 1 of them/);
  });
});

describe("snapshots", () => {
  const config = { agents: 3, generator: { width: 32, height: 32 } };

  it("open from format version 1", () => {
    const [stored, played] = [make("cogsguard", config), make("cogsguard", config)];
    stored.restore(readFileSync(new URL("fixtures/snapshot-v1.bin", import.meta.url)));
    played.reset(1);
    playRandomly(played, 1, 50);
    for (const env of [stored, played]) playRandomly(env, 2, 50);
    expect([stored.tick, stored.hash()]).toEqual([100, played.hash()]);
  });

  it("open from any offset in a buffer", () => {
    const env = make("cogsguard", config);
    playRandomly(env, 1, 5);
    const shifted = Uint8Array.of(0, ...env.snapshot()).subarray(1);
    env.reset(9);
    env.restore(shifted);
    expect([env.seed, env.tick]).toEqual([0, 5]);
  });

  it("are refused when damaged, newer or from elsewhere, each with its cause", () => {
    const env = make("cogsguard", config);
    const snapshot = env.snapshot();
    expect(() => env.restore(snapshot.with(500, snapshot[500] ^ 1))).toThrow(/damaged/);
    expect(() => env.restore(snapshot.with(4, 2))).toThrow(/format version 2/);
    expect(() => make("cogsguard", { ...config, rules: "classic" }).restore(snapshot)).toThrow(/another game, config/);
    expect(() => makeBatch("cogsguard", config, 1).restore(snapshot)).toThrow(/another game, config or batch/);
  });
});

describe("a batch", () => {
  it("flags a cut-off as truncated, and starts the next episode", () => {
    const batch = makeBatch("cogsguard", { agents: 1 }, 2, { stepLimit: 2 });
    batch.reset(10);
    batch.step([0, 0]);
    batch.step([0, 0]);
    expect([[...batch.terminated], [...batch.truncated], [...batch.seeds]]).toEqual([
      [0, 0],
      [1, 1],
      [12, 13],
    ]);
  });

  it("goes back to a snapshot", () => {
    const batch = makeBatch("cogsguard", { agents: 1, maxSteps: 3 }, 2);
    const snapshot = batch.snapshot();
    const play = () => {
      for (let step = 0; step < 5; step++) batch.step([1, 4]);
      return [batch.hash(), batch.stats(), batch.render(1), [...batch.seeds], [...batch.observations]];
    };
    const first = play();
    batch.restore(snapshot);
    expect(play()).toEqual(first);
  });

  it("refuses sizes past the limits before it allocates", () => {
    expect(() => makeBatch("cogsguard", {}, 0)).toThrow(/number of envs must be a whole number from 1 to 16384/);
    expect(() => makeBatch("cogsguard", { generator: { width: 512, height: 512 } }, 10_000)).toThrow(
      /the most is 2000 MB/,
    );
  });
});
