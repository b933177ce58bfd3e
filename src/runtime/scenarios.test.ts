import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Random, Stream } from "../core/random.js";
import { makeBatch } from "./batch.js";
import { make } from "./env.js";
import { outputsOf, playRandomly, randomActions } from "./testing/random-play.js";
import { WALK } from "./testing/walk-game.js";

const SMALL = { generator: { width: 32, height: 36 } };
const CASES = [
  { game: "cogsguard", base: { agents: 3 }, episode: { ...SMALL, clips: "hard", max_steps: 70, rewards: ["credit"] } },
  { game: "cogsguard", base: { agents: 2 }, episode: { map: "########\n#&@.J@.#\n########", rules: "classic" } },
  { game: "empire", base: {}, episode: { size: "medium", difficulty: "hard", maxSteps: 90 } },
];

describe.each(CASES)("an episode of $game with a config of its own", ({ game, base, episode }) => {
  it("plays as an env made with that config, and the next as before", () => {
    const [env, other, usual] = [make(game, base), make(game, [base, episode]), make(game, base)];
    env.reset(7, { config: episode });
    other.reset(7);
    for (const each of [env, other]) playRandomly(each, 1, 100);
    expect([outputsOf(env), env.config, env.state()]).toEqual([outputsOf(other), other.config, other.state()]);
    for (const each of [env, usual]) {
      each.reset(8);
      playRandomly(each, 1, 20);
    }
    expect([outputsOf(env), env.config]).toEqual([outputsOf(usual), usual.config]);
  });

  it("is restored with its config, and left for a snapshot without one", () => {
    const [env, copy] = [make(game, base), make(game, base)];
    const usual = { snapshot: copy.snapshot(), outputs: outputsOf(copy) };
    env.reset(3, { config: episode });
    playRandomly(env, 0, 30);
    copy.restore(env.snapshot());
    for (const each of [env, copy]) playRandomly(each, 2, 30);
    expect([outputsOf(copy), copy.config]).toEqual([outputsOf(env), env.config]);
    copy.restore(usual.snapshot);
    expect(outputsOf(copy)).toEqual(usual.outputs);
  });

  it("shares a batch with usual episodes, across resets and a restore", () => {
    const configs = [{ maxSteps: 9 }, [episode, { maxSteps: 13 }], {}];
    const [batch, copy] = [0, 1].map(() => makeBatch(game, base, 4, { configs, stepLimit: 17 }));
    const envs = [0, 1, 2, 3].map(() => make(game, base, { stepLimit: 17 }));
    const start = (env) => envs[env].reset(batch.seeds[env], { config: configs[batch.seeds[env] % 3] });
    const random = new Random().seed(0, Stream.Policy);
    for (const env of envs.keys()) start(env);
    for (let step = 0; step < 60; step++) {
      const actions = randomActions(batch, random);
      copy.restore(batch.snapshot());
      for (const each of [batch, copy]) each.step(actions);
      for (const [at, env] of envs.entries()) {
        env.step(actions.slice(at * env.agentCount, (at + 1) * env.agentCount));
        expect([batch.terminated[at], batch.truncated[at]]).toEqual([+env.terminated, +env.truncated]);
        if (env.terminated || env.truncated) {
          const size = env.stateNames.length;
          expect(batch.finalStats[at]).toEqual(env.stats());
          expect(batch.finalStates.slice(at * size, (at + 1) * size)).toEqual(env.state());
          start(at);
        }
        expect([batch.hash(at), batch.configOf(at).maxSteps]).toEqual([env.hash(), env.config.maxSteps]);
      }
      expect(Buffer.from(batch.observations.slice().buffer)).toEqual(
        Buffer.concat(envs.map(({ observations }) => new Uint8Array(observations.slice().buffer))),
      );
      expect(copy.hash()).toBe(batch.hash());
    }
  });
});

describe("a config for an episode", () => {
  it.each([
    ["cogsguard", { agents: 4 }, "gives 4 agents, but the env has 10 agents"],
    ["cogsguard", { observation: "tokens" }, "gives observations of 600 uint8 entries"],
    ["cogsguard", { maxStep: 4 }, 'Did you mean "maxSteps"?'],
    ["cogsguard", "hard", "must be a group of keys"],
    ["empire", { agents: 2 }, "gives 2 agents"],
    [WALK, { rivals: true }, "gives the sides [[0],[1]]"],
  ])("is refused, and changes nothing: %#", (game, config, message) => {
    const env = make(game);
    playRandomly(env, 0, 5);
    const before = outputsOf(env);
    expect(() => env.reset(1, { config })).toThrow(message);
    expect(outputsOf(env)).toEqual(before);
    expect(() => makeBatch(game, {}, 2, { configs: [{}, config] })).toThrow(/^configs\[1\]: /);
  });

  it("is not mistaken for the reset's options", () => {
    expect(() => make("empire").reset(0, { maxSteps: 5 })).toThrow('Unknown reset options key "maxSteps"');
    expect(() => make("empire", {}, { configs: [] })).toThrow("a list of 1 to");
  });

  it("survives a refused snapshot", () => {
    const [env, foreign] = [make("empire"), make("empire", { difficulty: "hard" })];
    env.reset(0, { config: { maxSteps: 8 } });
    foreign.reset(0, { config: { size: "large" } });
    const before = outputsOf(env);
    expect(() => env.restore(foreign.snapshot())).toThrow("another game, config");
    expect(outputsOf(env)).toEqual(before);
    expect(playRandomly(env, 0)).toHaveLength(8);
  });

  it("comes from a function once an episode, in the order of the envs", () => {
    const calls = [];
    const configs = (env, seed) => calls.push([env, seed]) && { maxSteps: 1 + env };
    const batch = makeBatch(WALK, {}, 2, { configs });
    for (const _ of [0, 1]) batch.step([1, 1, 1, 1]);
    expect(calls.join(" ")).toBe("0,0 1,1 0,2 0,4 1,3");
    batch.setConfigs();
    batch.step([1, 1, 1, 1]);
    expect([0, 1].map((env) => batch.configOf(env).maxSteps)).toEqual([30, 2]);
  });

  it("that fails in mid-step lets the other envs finish it, and is asked for again", () => {
    let isBroken = false;
    const batch = makeBatch(WALK, { maxSteps: 1 }, 2, {
      configs: (env) => (isBroken && env === 0 ? { agents: 3 } : {}),
    });
    isBroken = true;
    expect(() => batch.step([1, 1, 1, 1])).toThrow("The config for seed 2: This config gives 3 agents");
    expect([...batch.seeds]).toEqual([0, 3]);
    isBroken = false;
    const snapshot = batch.snapshot();
    for (const _ of ["played", "restored"]) {
      batch.step([1, 1, 1, 1]);
      expect([...batch.seeds, ...batch.terminated]).toEqual([2, 5, 0, 1]);
      batch.restore(snapshot);
    }
  });

  it("cannot change the size of the state or the range of the observations", () => {
    const state = ({ goal }) => ({ inputs: Array(goal).fill("input"), write() {} });
    const shape = (config) => {
      const own = WALK.shape(config);
      return { ...own, observation: { ...own.observation, range: [0, config.maxSteps] } };
    };
    const env = make({ ...WALK, shape, training: { state } });
    expect(() => env.reset(0, { config: { goal: 3 } })).toThrow("gives a state of 3 entries");
    expect(() => env.reset(0, { config: { maxSteps: 99 } })).toThrow("gives the observation range 0 to 99");
  });

  it("opens from a snapshot of format version 1", () => {
    const env = make("empire");
    env.restore(readFileSync(new URL("fixtures/snapshot-v1-scenario.bin", import.meta.url)));
    expect([env.tick, env.stage, env.config.maxSteps, env.hash()]).toEqual([40, "hard", 500, "a96169a640ada5e2"]);
  });
});

describe("a stage of the curriculum", () => {
  it("is the trainer's config and step limit, for the env's control", () => {
    const env = make("cogsguard", SMALL, { stage: "Work" });
    const [{ name, config, stepLimit }] = env.stages;
    const plain = make("cogsguard", [SMALL, config], { stepLimit });
    for (const each of [env, plain]) playRandomly(each, 0);
    expect([name, env.stage, env.truncated, outputsOf(env)]).toEqual(["work", "work", true, outputsOf(plain)]);
    expect(() => make("cogsguard", {}, { stage: "work", control: "skills" })).toThrow("Choose from: opening, full");
  });

  it("can be changed for later episodes, or for one", () => {
    const env = make("empire", {}, { stage: "easy" });
    const play = (options) => {
      env.reset(0, options);
      return [env.stage, env.config.difficulty];
    };
    expect([play({ stage: "hard" }), play({ config: { stage: "medium" } }), play()].join(" ")).toBe(
      "hard,hard medium,medium easy,easy",
    );
    env.setStage("hard");
    expect([env.stage, play()]).toEqual(["easy", ["hard", "hard"]]);
    expect(() => env.setStage("harder")).toThrow('Did you mean "hard"?');
    env.setStage();
    expect(play()).toEqual([undefined, make("empire").config.difficulty]);
  });

  it("that a reset names wins over any other, and null is none", () => {
    const env = make("empire", {}, { stage: "easy", configs: [{ stage: "medium" }] });
    const stages = [undefined, "hard", null].map((stage) => {
      env.reset(0, { stage });
      return env.stage;
    });
    expect(stages).toEqual(["medium", "hard", undefined]);
  });

  it("is refused at once if it does not suit an entry of configs", () => {
    const expert = make("empire", { difficulty: "expert" }, { configs: [{}, { difficulty: "easy" }] });
    expect(() => expert.setStage("expert")).toThrow('configs[1]: Unknown stage "expert"');
    expert.reset(1);
    expect(expert.stage).toBeUndefined();
  });
});
