import { describe, expect, test } from "vitest";
import type { Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { textPolicy } from "../../core/text-policy.js";
import { runEpisode } from "../episode.js";
import { WALK } from "../testing/walk-game.js";
import { makeText } from "./text-env.js";

describe("an answer", () => {
  test("with a refusal is asked for again, but only once", async () => {
    const env = makeText(WALK);
    await env.step("walk a0 4\nwlak a1");
    expect(env.ticksPassed).toBe(0);
    expect(env.observation).toMatch(/^Refused "wlak a1": .*Did you mean "walk".*\nNo time has passed/);
    await env.step("wait 3");
    expect([env.ticksPassed, env.render()]).toEqual([4, "4 0"]);
    expect(env.observation).toMatch(/^Refused "wait 3": Write wait alone.*\nTick 4/);
  });

  test.each(["", " \n", "wait", "Wait for a better time."])(
    "of %j changes nothing, and is not refused",
    async (answer) => {
      const env = makeText(WALK);
      await env.step(answer);
      expect([env.refusals, env.ticksPassed, env.render()]).toEqual([[], 1, "0 0"]);
    },
  );

  test("with chatter costs no second call", async () => {
    const env = makeText(WALK);
    await env.step("Let me see.\nWalk is the best action here.\nwalk 2");
    expect([env.refusals, env.render()]).toEqual([[], "2 2"]);
    expect(env.observation).toMatch(/^Skipped as talk.*"Walk is the best action here."/);
  });

  test.each([
    ["I have no idea.", "it has no command"],
    ["<think>walk", "it has no command"],
    ["walk\n".repeat(5000), "it has 25000 characters, and the most is 20000"],
    ["noop\n".repeat(101), "all after the first 100 commands"],
    [`${"x".repeat(150)}\n`.repeat(100), "more commands."],
  ])("that cannot be taken gets a short reason (%#)", async (answer, reason) => {
    const env = makeText(WALK, { agents: 1 });
    await env.step(answer);
    expect(env.observation).toContain(reason);
    expect(env.observation.length).toBeLessThan(1000);
  });
});

describe("messages", () => {
  const TEAMS = {
    ...WALK,
    sides: () => [
      { name: "East", agents: [0, 1, 2] },
      { name: "West", agents: [3] },
    ],
  } as Game;

  /** Each agent's prompts, where agent 1 has a policy of its own, and `slow` answers last. */
  async function talk(slow: number): Promise<string[][]> {
    const prompts: string[][] = [[], [], [], []];
    const talker = (name: string): PolicyDefinition =>
      textPolicy(
        name,
        "Talks.",
        ({ agents: [agent], commands }) => ({
          answer(prompt) {
            const turn = prompts[agent].push(prompt);
            const canSay = commands.some((command) => command.name === "say");
            const answer = { text: `walk ${agent === 2 ? 2 : 1}${canSay ? `\nsay word ${turn} of ${agent}` : ""}` };
            return agent === slow ? new Promise((resolve) => setImmediate(resolve, answer)) : answer;
          },
        }),
        "agent",
      );
    const [most, other] = [talker("most"), talker("other")];
    await runEpisode({ game: TEAMS, config: { agents: 4, maxSteps: 3 }, policy: [most, other, most, most] });
    return prompts;
  }

  test("reach teammates of any policy once, in a fixed order, and no rival", async () => {
    const prompts = await talk(0);
    const said = (prompt: string): string[] => prompt.split("\n").filter((line) => line.includes("said"));
    expect(prompts[2].map(said)).toEqual([
      [],
      [
        "Tick 0, agent 0 said: word 1 of 0",
        "Tick 0, agent 1 said: word 1 of 1",
        "Tick 1, agent 0 said: word 2 of 0",
        "Tick 1, agent 1 said: word 2 of 1",
      ],
    ]);
    expect(said(prompts[0][2])).toEqual(["Tick 1, agent 1 said: word 2 of 1"]);
    expect(prompts[3].flatMap(said)).toEqual([]);
    expect(await talk(1)).toEqual(prompts);
  });

  test("have a limit, and a prompt says how many it has no room for", async () => {
    const env = makeText(WALK, {}, { seating: "agent" });
    await env.step([`say ${"a".repeat(150)}\nsay ${"b".repeat(50)}`, "walk 20"]);
    expect(env.refusals[0]).toContain("200 characters at a time, and that makes 201");
    await env.step(["wait", ""]);
    while (!env.players[1].isDue) await env.step([`say ${"c".repeat(200)}`, ""]);
    expect(env.players[1].observation).toContain("There is no room for 11 earlier messages.\nTick 11, agent 0 said: c");
  });

  test("are no command of a player who leads its whole side", () => {
    expect(makeText(WALK).rules).not.toContain("say");
  });
});
