import { expect, test } from "vitest";
import hill from "../../../examples/games/hill.js";
import type { Game } from "../../core/game.js";
import { findGame } from "../../games/registry.js";
import { runEpisode } from "../episode.js";
import { TALLY } from "../testing/tally-game.js";
import { WALK } from "../testing/walk-game.js";
import { makeText } from "./text-env.js";

test("the text is enough to play the example game as well as its own policy does", async () => {
  const env = makeText(hill);
  env.reset(4);
  while (!env.terminated) {
    const [, east, south] = (/east: (-?\d), south: (-?\d)/.exec(env.observation) ?? []).map(Number);
    await env.step(["west", "", "east"][east + 1] || ["north", "wait", "south"][south + 1]);
  }
  const climbed = await runEpisode({ game: hill, seed: 4 });
  expect(climbed.score).toBeGreaterThan(0.5);
  expect(env.hash()).toBe(climbed.hash);
  expect(env.observation).toBe(
    `The game is over at tick 60. Your score is ${climbed.score.toFixed(3)}, on a scale from 0 to 1.`,
  );
});

test("actions are played in order, until they run out or one is not allowed", async () => {
  const env = makeText(hill, { size: 4 });
  await env.step("north");
  expect(env.refusals).toEqual(['Refused "north": You cannot do that now. Allowed: wait, south, east.']);
  await env.step("east 2; south");
  expect(env.ticksPassed).toBe(3);
  expect(env.render().split("\n")[1][4]).toBe("@");
  await env.step("east 9 ticks; south");
  expect(env.observation).toMatch(/^Tick 4 of 60.\nYou stopped, since east is not allowed./);
  await env.step("west 0\nwest far");
  expect(env.refusals).toHaveLength(2);
});

test("a player sees its own agents alone, and commands no others", async () => {
  const play = async (opponents: string): Promise<string[]> => {
    const env = makeText(WALK, { rivals: true }, { opponents });
    await env.step("walk a1");
    expect(env.refusals[0]).toContain("That is not your agent. Choose from: a0.");
    await env.step("walk 9");
    return [env.rules, env.observation, env.render()];
  };
  const [still, moving] = [await play("noop"), await play("random")];
  expect(moving[2]).not.toBe(still[2]);
  expect(moving.slice(0, 2)).toEqual(still.slice(0, 2));
});

test("one command takes any of a great many actions", async () => {
  const env = makeText(TALLY);
  expect(env.commands.map(({ name }) => name)).toEqual(["play", "wait"]);
  await env.step("play add_39 a1 2");
  expect(env.stats()).toEqual({ tallies: [0, 78, 0] });
});

test("a layout gives names and codes, and a large observation says what it leaves out", () => {
  const plain = (name: string): Game => ({ ...findGame(name), text: undefined });
  expect(makeText(plain("empire")).observation).toMatch(/stocks.food: 100, .*capital.stage: hut/);
  const { observation } = makeText(plain("cogsguard"));
  expect(observation).toContain("no room for");
  expect(observation.length).toBeLessThan(4800);
});
