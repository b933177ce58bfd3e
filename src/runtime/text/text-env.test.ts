import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError } from "../../core/errors.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { textPolicy } from "../../core/text-policy.js";
import { make } from "../env.js";
import { runEpisode } from "../episode.js";
import { PolicyError } from "../policy-runner.js";
import { decodeReplay, encodeReplay } from "../replay-bytes.js";
import { verifyReplay } from "../replay-playback.js";
import { WALK } from "../testing/walk-game.js";
import { makeText, type TextEnv } from "./text-env.js";

const GAMES = [
  { game: "cogsguard", config: { maxSteps: 120 }, answers: ["mine 0,1\nalign 2\nexplore 3", "fly", "wait"] },
  { game: "empire", config: { maxSteps: 120 }, answers: ["build granary; claim 3", "fly", "train worker"] },
];

/** Gives the answers in turn from `first` on, over and over, and keeps all that each step shows. */
async function playOn(env: TextEnv, answers: readonly string[], first = 0): Promise<unknown[][]> {
  const seen: unknown[][] = [[env.observation, env.reward, env.ticksPassed, env.refusals]];
  for (let turn = first; !env.terminated && !env.truncated; turn++) {
    await env.step(answers[turn % answers.length]);
    seen.push([env.observation, env.reward, env.ticksPassed, env.refusals]);
  }
  return seen;
}

describe.each(GAMES)("$game in text", ({ game, config, answers }) => {
  test("gives what a policy in text gets, and a replay that verifies", async () => {
    const env = makeText(game, config, { name: "mine" });
    env.reset(7);
    const seen = await playOn(env, answers);
    let turn = 0;
    const policy = textPolicy("mine", "", () => ({ answer: () => ({ text: answers[turn++ % answers.length] }) }));
    const { replay } = await runEpisode({ game, config, seed: 7, policy, record: true });
    expect(env.replay()).toEqual(replay);
    expect(replay?.exchanges?.map(({ prompt }) => prompt)).toEqual(seen.slice(0, -1).map(([text]) => text));
    verifyReplay(decodeReplay(encodeReplay(env.replay())));
    expect(env.observation).toMatch(/The game is over at tick 120\..*Your score is \d\.\d{3}/s);
    await expect(env.step("wait")).rejects.toThrow("The episode ended at tick 120.");
  });

  test("goes on from a snapshot with its commands, its news and its other players", async () => {
    const options = game === "empire" ? { opponents: "random" } : { controlled: [0, 1, 2, 3], teammates: "random" };
    const [env, other] = [makeText(game, config, options), makeText(game, config, options)];
    env.reset(3, { config: { maxSteps: 100 } });
    for (const answer of answers.slice(0, 2)) await env.step(answer);
    expect(env.tick).toBeGreaterThan(0);
    await other.restore(env.snapshot());
    expect(await playOn(other, answers, 2)).toEqual(await playOn(env, answers, 2));
    expect(other.replay()).toEqual(env.replay());
    other.reset();
    expect(other.seed).toBe(4);
  });
});

test("sums a step's rewards, and ends when it is cut off or its agents are out", async () => {
  const env = makeText(WALK, {}, { stepLimit: 6 });
  await env.step("walk a0 4");
  expect([env.reward, env.ticksPassed, env.truncated]).toEqual([2, 4, false]);
  await env.step("walk 9");
  expect([env.reward, env.terminated, env.truncated]).toEqual([2, false, true]);
  expect(env.observation).toContain("The game was cut off at tick 6.");
  const short = makeText(WALK, { goal: 3 }, { teammates: "noop" });
  await short.step("walk 9");
  expect([short.terminated, short.observation]).toEqual([true, expect.stringContaining("out of the game at tick 3")]);
});

test("reads the answers of the players who were asked, and refuses the others'", async () => {
  const env = makeText(WALK, { rivals: true });
  await expect(env.step("walk")).rejects.toThrow("one answer for each player (2), not 1");
  await env.step(["walk 1", "walk 3"]);
  expect(env.players.map(({ isDue }) => isDue)).toEqual([true, false]);
  await env.step(["walk 9", "noop 9"]);
  expect(env.players[1].refusals).toEqual(["Refused the whole answer: you were not asked."]);
  expect(env.render()).toBe("3 3");
});

test("waits for a policy that is async, and keeps the episode if it fails", async () => {
  let calls = 0;
  const act = async (): Promise<number[]> => [++calls === 4 ? 99 : 1];
  const teammates: PolicyDefinition = { name: "late", about: "", create: () => ({ act }) };
  const env = makeText(WALK, {}, { teammates });
  const step = env.step("walk 2");
  expect(() => env.reset()).toThrow("Await it first.");
  await step;
  await expect(env.step("walk 2")).rejects.toThrow(PolicyError);
  expect(env.replay().failure).toMatchObject({ policy: "late", step: 3 });
  await expect(env.step("wait")).rejects.toThrow("Call reset or restore");
  await env.restore(env.snapshot());
  expect([env.render(), env.players[0].isDue]).toEqual(["4 4", true]);
});

test("refuses bad options, answers and snapshots, and is then as it was", async () => {
  expect(() => makeText(WALK, {}, { control: "skills" } as object)).toThrow(InputError);
  expect(() => makeText(WALK, {}, { controlled: [1] })).toThrow("Nobody plays agent 0. Give teammates");
  expect(() => makeText(WALK, { agents: 1 }, { teammates: "noop" })).toThrow("No agent is left for teammates");
  expect(() => makeText(WALK, {}, { teammates: "./mine.ts" })).toThrow("makeText loads no file");
  const env = makeText(WALK);
  await env.step("walk a0 2; walk a1 5");
  await expect(env.step(3 as never)).rejects.toThrow("An answer is text, not 3.");
  await expect(env.restore(make(WALK).snapshot())).rejects.toThrow("not a snapshot of a text env");
  await expect(env.restore(makeText(WALK, { goal: 5 }).snapshot())).rejects.toThrow("another game, config");
  await expect(env.restore(makeText(WALK, {}, { seating: "agent" }).snapshot())).rejects.toThrow("other agents");
  await expect(env.restore(env.snapshot().slice(0, -4))).rejects.toThrow("damaged or cut short");
  await env.step("wait");
  expect(env.render()).toBe("2 5");
});

test("opens a snapshot of format version 1", async () => {
  const env = makeText(WALK, {}, { seating: "agent" });
  await env.restore(readFileSync(new URL("fixtures/snapshot-v1.bin", import.meta.url)));
  expect([env.seed, env.render(), env.reward]).toEqual([5, "2 2", 2]);
  await env.step(["noop 9", ""]);
  expect(env.render()).toBe("2 6");
  expect(env.players[1].observation).toContain("agent 0 said: hello");
});
