import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import { describe, expect, it } from "vitest";
import { mean } from "../../../core/lists.js";
import { Random, Stream } from "../../../core/random.js";
import type { Briefing, TextPlayer } from "../../../core/text.js";
import { makeText } from "../../../runtime/text/text-env.js";
import { startReader } from "./reader.js";
import { anyLine } from "./testing/lines.js";

const tokensOf = (text) => Math.max(countTokens(text), text.length / 4);

async function play(config, seed, start: (briefing: Briefing) => TextPlayer, options = {}) {
  const env = makeText("cogsguard", config, options);
  env.reset(seed);
  const player = start(env.players[0]);
  const [prompts, refusals]: string[][] = [[], []];
  while (!env.terminated) {
    prompts.push(env.observation);
    await env.step(await player.answer(env.observation));
    refusals.push(...env.refusals);
  }
  return { env, prompts, refusals };
}

describe("reader", () => {
  it("scores at least 0.55", async () => {
    const scores: number[] = [];
    for (const seed of [500, 501, 502]) scores.push((await play({}, seed, startReader)).env.score());
    expect(mean(scores)).toBeGreaterThan(0.55);
  });

  it.each([
    [{}, {}],
    [{ rules: "classic", observation: "tokens" }, {}],
    [{ agents: 20, clips: "hard" }, {}],
    [{}, { controlled: [3], teammates: "marshal" }],
  ])("is never refused, and stays within the budgets: %j %j", async (config, options) => {
    const { env, prompts, refusals } = await play(config, 7, startReader, options);
    expect(refusals).toEqual([]);
    expect(env.score()).toBeGreaterThan(0.1);
    expect(prompts.length).toBeLessThanOrEqual(100);
    expect(mean(prompts.map(tokensOf))).toBeLessThan(1200);
    expect(tokensOf(env.rules)).toBeLessThan(1700);
  });
});

describe("an episode in text", () => {
  it("scores nothing in silence", async () => {
    const { env } = await play({}, 0, () => ({ answer: () => ({ text: "" }) }));
    expect(env.score()).toBe(0);
    expect(env.observation).toContain("Cogs held 0");
  });

  it.each([
    [1, { agents: 4 }],
    [2, { agents: 4, rules: "classic", observation: "tokens" }],
    [3, { map: ["@...........J.#.@", "=.M...........#..", "@.&..C....@...#.J"].join("\n") }],
    [4, { agents: 4, limits: { cargo: 0, heart: 0 }, aura: { radius: 0 }, junction: { alignHearts: 0 } }],
  ])("ends whatever is answered: seed %i, %j", async (seed, config) => {
    const random = new Random().seed(seed, Stream.Policy);
    const answer = () => ({ text: Array.from({ length: 8 }, () => anyLine(random)).join("\n") });
    const { env, prompts, refusals } = await play({ maxSteps: 300, ...config }, seed, () => ({ answer }));
    expect(env.tick).toBe(300);
    expect(refusals.length).toBeGreaterThan(0);
    expect(prompts.join()).not.toMatch(/undefined|NaN|Infinity/);
  });
});
