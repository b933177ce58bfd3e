import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Policy } from "../../../../core/policy.js";
import { Random, Stream } from "../../../../core/random.js";
import { make } from "../../../../runtime/env.js";
import { Episode, runEpisode } from "../../../../runtime/episode.js";
import { marshal } from "./index.js";
import { params } from "./params.js";

const play = (config, seed = 1, policy?) =>
  runEpisode({ game: "cogsguard", config, seed, policy: policy ?? "marshal" });
const recordedMap = (number) =>
  readFileSync(new URL(`../../fixtures/maps/map-0${number}.txt`, import.meta.url), "utf8");

/** Plays on to a tick with a marshal that is created now, and so remembers nothing. */
function takeOver(env, until) {
  const { size } = env.shape.observation;
  const agents = [...Array(env.agentCount).keys()];
  const random = new Random().seed(1, Stream.Policy);
  const setup = { config: { ...env.config, map: null }, shape: env.shape, agents, random, state: undefined };
  const policy = marshal.create({ ...setup, params: params.parse({}) });
  const views = agents.map((agent) => env.observations.subarray(agent * size, (agent + 1) * size));
  while (env.tick < until) env.step(policy.act(views, []));
}

describe.each(["standard", "classic"])("marshal under %s", (rules) => {
  it("holds most of generated and recorded maps", async () => {
    const configs = [{ rules }, { rules }, { rules, map: recordedMap(0) }, { rules, map: recordedMap(1) }];
    const results = await Promise.all(configs.map((config, seed) => play(config, seed)));
    expect(results.reduce((sum, { score }) => sum + score, 0) / results.length).toBeGreaterThan(0.7);
  });

  it.each([
    [1, 0.1],
    [2, 0.3],
    [4, 0.5],
    [20, 0.7],
  ])("plays with %i agents", async (agents, floor) => {
    expect((await play({ rules, agents })).score).toBeGreaterThan(floor);
  });

  it("plays beside strangers", async () => {
    const lineup = [...Array(5).fill("marshal"), ...Array(5).fill("random")];
    expect((await play({ rules }, 1, lineup)).score).toBeGreaterThan(0.4);
  });

  it("leaves room above it against hard Clips", async () => {
    const results = await Promise.all([0, 1, 2, 3].map((seed) => play({ rules, clips: "hard" }, seed)));
    const mean = results.reduce((sum, { score }) => sum + score, 0) / results.length;
    expect(mean).toBeGreaterThan(0.3);
    expect(mean).toBeLessThan(0.6);
  });

  it("takes over in the middle of an episode", () => {
    const env = make("cogsguard", { rules });
    env.reset(2);
    takeOver(env, 90);
    takeOver(env, 1000);
    expect(env.score()).toBeGreaterThan(0.6);
  });
});

describe("marshal", () => {
  it("plays the same episode every time, from either format of observation", async () => {
    const [dense, tokens] = [await play({ maxSteps: 300 }), await play({ maxSteps: 300, observation: "tokens" })];
    expect(tokens.hash).toBe(dense.hash);
  });

  it("notes each agent's role, target and path, from where it stands", () => {
    const start = { inventories: [{ hp: 100, energy: 20, aligner: 1, heart: 1, influence: 20 }] };
    const env = make("cogsguard", { map: "&@.#\n##.J", start });
    let policy: Policy;
    const spy = { ...marshal, create: (setup) => (policy = marshal.create(setup)) };
    new Episode(env, { policy: spy }).step();
    const path = [
      [1, 0],
      [1, 1],
      [2, 1],
    ];
    expect(policy.notes()).toEqual([{ role: "aligner", text: "aligning", target: [2, 1], path }]);
  });

  it("keeps the map for 10,000 steps", async () => {
    expect((await play({ maxSteps: 10_000 })).score).toBeGreaterThan(0.85);
  }, 30_000);

  it("reads prices and auras from the config", async () => {
    const config = { aura: { radius: 13 }, heartPrice: { silicon: 3 }, junction: { alignHearts: 2 } };
    expect((await play({ ...config, generator: { width: 60, height: 50 } })).score).toBeGreaterThan(0.6);
  });

  it("finds a base that is out of sight, and does without a miner's station", async () => {
    const map = [
      "@.......................C.O.G.I.......",
      "..................#...................",
      "..................#.....&...=........J",
      "..................#...................",
      "@.......................A...X....J....",
    ].join("\n");
    expect((await play({ map, clips: { enabled: false } })).score).toBeGreaterThan(0.8);
  });

  it("bears a map with nothing on it", async () => {
    expect(await play({ map: "@#.\n##@", maxSteps: 50 })).toMatchObject({ finished: true, score: 0 });
  });
});
