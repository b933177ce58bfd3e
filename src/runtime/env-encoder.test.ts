import { describe, expect, it } from "vitest";
import { findGame } from "../games/registry.js";
import { makeBatch } from "./batch.js";
import { make } from "./env.js";
import { runEpisode } from "./episode.js";
import { outputsOf, playRandomly } from "./testing/random-play.js";

const SMALL = { agents: 3, maxSteps: 60, generator: { width: 32, height: 32 } };
const BOARD = { observation: "board", maxSteps: 60 };
const CASES = [
  ["cogsguard", SMALL, "compass", "actions"],
  ["cogsguard", SMALL, "compass", "skills"],
  ["cogsguard", { ...SMALL, observation: "tokens" }, "planes", "actions"],
  ["cogsguard", SMALL, "planes", "skills"],
  ["cogsguard", SMALL, "skills", "skills"],
  ["empire", { maxSteps: 60 }, "summary", "skills"],
  ["empire", BOARD, "planes", "actions"],
  ["empire", { maxSteps: 200 }, "skills", "skills"],
];

const text = (view) => Buffer.from(view.slice().buffer).toString("base64");

describe.each(CASES)("%s %j with the encoding %s and the control %s", (game, config, encoding, control) => {
  const options = { encoding, control };

  it("changes no hash, and gives an env, a batch and a policy the same rows", async () => {
    const [env, plain, batch] = [
      make(game, config, options),
      make(game, config, { control }),
      makeBatch(game, config, 1, options),
    ];
    const rows = [text(env.observations)];
    const actions = playRandomly(env, 0, Number.POSITIVE_INFINITY, () => rows.push(text(env.observations)));
    for (const [step, each] of actions.entries()) {
      expect(text(batch.observations)).toBe(rows[step]);
      for (const one of [plain, batch]) one.step(each);
    }
    expect([plain.hash(), text(batch.finalObservations)]).toEqual([env.hash(), rows.pop()]);
    expect(new Set(rows).size).toBeGreaterThan(3);

    const seen = [];
    function create({ shape }) {
      expect(shape).toEqual(env.shape);
      return {
        act: (given) =>
          actions[
            seen.push(Buffer.concat(given.map((row) => new Uint8Array(row.slice().buffer))).toString("base64")) - 1
          ],
      };
    }
    const { hash } = await runEpisode({
      game,
      config,
      seed: 0,
      policy: { name: "mine", about: "", create, ...options },
    });
    expect([hash, seen]).toEqual([env.hash(), rows]);
  });

  it("goes on alike after a restore", () => {
    const [env, copy] = [0, 1].map(() => make(game, config, options));
    env.reset(5);
    playRandomly(env, 0, 8);
    copy.restore(env.snapshot());
    expect(outputsOf(copy)).toEqual(outputsOf(env));
    for (const each of [env, copy]) playRandomly(each, 1, 8);
    expect(outputsOf(copy)).toEqual(outputsOf(env));
  });
});

it("gives the features of skills to those who choose, and to all in a state that is cut off", () => {
  const env = make("cogsguard", SMALL, { encoding: "skills", stepLimit: 30 });
  const { size } = env.shape.observation;
  const busy = [];
  playRandomly(env, 0, Number.POSITIVE_INFINITY, () => {
    for (const agent of [0, 1, 2]) {
      const hasRow = env.observations.subarray(agent * size, (agent + 1) * size).some((value) => value !== 0);
      expect(hasRow).toBe(env.truncated || env.skills.episodes[0].controller.hasChoice(agent));
      busy.push(!hasRow);
    }
  });
  expect([env.truncated, busy.includes(true)]).toEqual([true, true]);
});

it("asks for the observations that an encoding reads, and refuses what cannot be", () => {
  expect(make("empire", {}, { encoding: "Planes" }).config.observation).toBe("board");
  expect(make("empire", {}, { encoding: "raw" }).shape).toEqual(make("empire").shape);
  expect(() => make("empire", { observation: "vector" }, { encoding: "planes" })).toThrow('"observation" to "board"');
  expect(() => make("empire", {}, { encoding: "compass" })).toThrow("It has: summary, planes, raw, skills.");
  expect(() => make("empire", {}, { encoding: "skills", control: "actions" })).toThrow("is not for the control");
  expect(() => make("cogsguard", {}, { encoding: "compass" }).restore(make("cogsguard").snapshot())).toThrow(
    "remembers",
  );
});

it.each(["cogsguard", "empire"])("gives %s's trainers its planes as shares of 255", (name) => {
  const config = name === "empire" ? BOARD : { ...SMALL, agents: 1 };
  const [game, env, plain] = [findGame(name), make(name, config, { encoding: "planes" }), make(name, config)];
  const rows = new Float32Array(env.observations.length);
  game.training.encodings[1].create(plain.config, plain.shape, 1).encode([plain.observations], rows);
  expect(Uint8Array.from(rows, (share) => Math.round(255 * share))).toEqual(env.observations);
});

it("says why an env without an encoding refuses the snapshot of one that remembers", () => {
  const snapshot = make("cogsguard", {}, { encoding: "compass" }).snapshot();
  expect(() => make("cogsguard").restore(snapshot)).toThrow("with an encoding that remembers");
});
