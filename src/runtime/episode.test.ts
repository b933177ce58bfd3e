import { describe, expect, it } from "vitest";
import { InputError } from "../core/errors.js";
import { Random, Stream } from "../core/random.js";
import { make } from "./env.js";
import { Episode, runEpisode } from "./episode.js";
import { PolicyError } from "./policy-runner.js";
import { encodeReplay } from "./replay-bytes.js";
import { verifyReplay } from "./replay-playback.js";
import { TALLY } from "./testing/tally-game.js";

const custom = (act, more = {}) => ({ name: "mine", about: "", create: () => ({ act }), ...more });

function spy(setups, readsState = false) {
  const create = (setup) => {
    setups.push(setup);
    return { act: () => setup.agents.map(() => 0) };
  };
  return { name: "spy", about: "", readsState, create };
}

describe("policy specs", () => {
  it("plays the default policy, and reads names and params as people type them", async () => {
    expect((await runEpisode({ game: TALLY })).stats).toEqual({ tallies: [5, 5, 5] });
    const result = await runEpisode({ game: TALLY, policy: [" Steady ? ADD = 3 ", "NOOP", "steady?add=2&"] });
    expect(result.stats).toEqual({ tallies: [15, 0, 10] });
    expect(result.policies).toEqual(["steady?ADD=3", "noop", "steady?add=2"]);
  });

  it.each([
    ["stedy", /Unknown policy "stedy". Did you mean "steady"/],
    ["", /Unknown policy ""/],
    ["steady?ad=1", /Policy "steady": Unknown parameter key "ad". Did you mean "add"/],
    ["steady?add=99", /"add" must be a whole number from 0 to 39, not 99/],
    ["steady?add", /gives "add" no value. Write name/],
    ["steady?add=", /gives "add" no value.* a shell variable/],
    ["steady?add=1&add=2", /gives "add" twice/],
    ["noop?__proto__=1", /Unknown parameter key "__proto__"/],
    [["noop", "noop"], /one policy for all 3 agents or one for each, not 2/],
    [null, /A policy is a spec/],
  ])("refuses %j", async (policy, message) => {
    const error = await runEpisode({ game: TALLY, policy }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe("an episode", () => {
  it("gives equal entries one policy, with the stream of its first agent", () => {
    const setups = [];
    const shared = spy(setups);
    new Episode(make(TALLY), { policy: ["noop", shared, shared], seed: 9 });
    expect(setups.map(({ agents }) => agents)).toEqual([[1, 2]]);
    expect(setups[0].random.bits()).toBe(new Random().seed(9, Stream.Policy, 1).bits());
  });

  it("shows a policy its own agents only", async () => {
    const seen = [];
    const act = (observations) => {
      seen.push(observations.map((view) => [...view]));
      return [7];
    };
    await runEpisode({ game: TALLY, config: { maxSteps: 2 }, policy: ["steady", custom(act), "steady"] });
    expect(seen).toEqual([[[0]], [[7]]]);
  });

  it("hides the map and the state unless the policy declares that it reads them", () => {
    const setups = [];
    const env = make(TALLY, { map: ".", agents: 2 });
    const episode = new Episode(env, { policy: [spy(setups), spy(setups, true)] });
    expect([setups[0].config.map, setups[0].state]).toEqual([null, undefined]);
    expect([setups[1].config.map, setups[1].state]).toEqual([".", env.simulation.state]);
    expect(episode.result().readsState).toBe(true);
  });

  it("keeps its rules, whatever a policy does to its setup", async () => {
    const create = ({ config, shape }) => {
      config.clips.enabled = false;
      shape.actions.length = 0;
      return { act: () => [0] };
    };
    const options = { game: "cogsguard", config: { agents: 1, maxSteps: 20 } };
    const { hash } = await runEpisode({ ...options, policy: custom(undefined, { create }) });
    expect(hash).toBe((await runEpisode({ ...options, policy: "noop" })).hash);
    expect(make("cogsguard").actionCount).toBe(12);
  });

  it("waits only for policies that return promises", async () => {
    expect(new Episode(make(TALLY)).step()).toBeUndefined();
    const result = await runEpisode({ game: TALLY, policy: ["steady", custom(async () => [2]), "steady?add=3"] });
    expect(result.stats).toEqual({ tallies: [5, 10, 15] });
  });

  it("plays a game that has no agents", async () => {
    expect(await runEpisode({ game: TALLY, config: { agents: 0 }, record: true })).toMatchObject({
      steps: 5,
      policies: [],
    });
  });

  it("gives one hash for one seed, in a used env too", async () => {
    const options = { game: "cogsguard", config: { maxSteps: 50 }, policy: "random", seed: 3 };
    const env = make(options.game, options.config);
    const other = await new Episode(env, { ...options, seed: 4 }).play();
    const { hash } = await new Episode(env, options).play();
    expect(hash).toBe((await runEpisode(options)).hash);
    expect(hash).not.toBe(other.hash);
  });

  it.each([
    ["throws", () => JSON.parse("{"), /JSON/],
    ["rejects", () => Promise.reject(new Error("late")), /late/],
    ["returns nothing", () => undefined, /not undefined/],
    ["returns text", () => "1", /not "1"/],
    ["returns too many actions", () => [1, 1], /not a list of 2/],
    ["returns an unknown id", () => [99], /99/],
    ["returns a fraction", async () => [1.5], /1\.5/],
  ])("names a policy that %s, and keeps the replay up to there", async (_, fail, reason) => {
    let calls = 0;
    const policy = ["random", custom(() => (calls++ < 7 ? [1] : fail()))];
    const options = { game: "cogsguard", config: { agents: 2 }, policy, seed: 5, record: true };
    const error = await runEpisode(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PolicyError);
    expect(error.message).toMatch(/^The policy "mine" failed at step 7 of seed 5: /);
    expect(error.message).toMatch(reason);
    expect(verifyReplay(error.result.replay)).toMatchObject({ steps: 7, finished: false, hash: error.result.hash });
  });

  it("names a policy that fails to start", async () => {
    const policy = custom(undefined, { create: () => JSON.parse("{") });
    await expect(runEpisode({ game: TALLY, policy })).rejects.toThrow(/"mine" failed at step 0 of seed 0/);
  });
});

describe("a slip in a call", () => {
  const run = (options) => runEpisode({ game: TALLY, ...options });

  it.each([
    [/"polcy". Did you mean "policy"/, () => run({ polcy: "noop" })],
    [/options must be a group of keys/, () => runEpisode("cogsguard")],
    [/no agents/, () => run({ config: { agents: 0 }, policy: "noop" })],
    [/must be a zod schema/, () => run({ policy: custom(() => [], { params: { depth: 1 } }) })],
    [/plain object, not a Promise/, () => run({ config: Promise.resolve({ agents: 2 }) })],
    [/plain object, not a Map/, () => make(TALLY, new Map([["agents", 2]]))],
    [/Write "seeds" inside the group "clips"/, () => make("cogsguard", { "clips.seeds": 2 })],
    [/Did you mean "colour"/, () => make(TALLY).render({ color: true })],
    [/0n is not an action id/, () => make(TALLY).step(new BigInt64Array(3))],
    [/record: true/, async () => encodeReplay((await run({})).replay)],
  ])("is refused with %s", async (message, call) => {
    await expect(async () => call()).rejects.toThrow(
      expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) }),
    );
  });

  it("is named if a policy has no act function", async () => {
    await expect(run({ policy: custom(undefined) })).rejects.toThrow(/"mine" failed .* with an act function/);
  });
});
