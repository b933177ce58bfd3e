import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { exchangeLines } from "../cli/replay-text.js";
import { summaryLines } from "../cli/summary.js";
import { LIMITS } from "../core/limits.js";
import { findGame } from "../games/registry.js";
import { runEpisode } from "./episode.js";
import { checkReplay } from "./replay.js";
import { decodeReplay, encodeReplay } from "./replay-bytes.js";
import { exchangesThatFit } from "./replay-exchanges.js";
import { limitWarnings, MARKS } from "./replay-notes.js";
import { verifyReplay } from "./replay-playback.js";
import { talker } from "./testing/talkers.js";

const stored = decodeReplay(readFileSync(new URL("fixtures/replay-v4.json", import.meta.url)));
const play = (policy, config = {}) =>
  runEpisode({ game: "empire", config: { maxSteps: 300, ...config }, policy, seed: 1, record: true });
const muddled = (isCached) => (turn) => ({ text: turn === 0 ? "dance" : "wait", reasoning: `why ${turn}`, isCached });

it("holds every prompt, answer and reasoning at its step, and the rules once", async () => {
  const { replay, usage } = await play(talker("model", muddled(false)));
  const [first, second, ...later] = replay.exchanges;
  expect(first).toMatchObject({ step: 0, agents: [0], text: "dance", reasoning: "why 0" });
  expect(second).toMatchObject({ step: 0, text: "wait", refusals: [] });
  expect(second.prompt).toContain(first.refusals[0]);
  expect(later[0].step).toBeGreaterThan(0);
  expect(replay.exchanges.filter(({ rules }) => rules)).toEqual([first]);
  expect(decodeReplay(encodeReplay(replay))).toEqual(replay);

  const calls = replay.exchanges.length;
  const cost = { calls, inputTokens: 100 * calls, outputTokens: 5 * calls };
  expect(usage).toEqual([
    { policy: "model", decisions: calls - 1, wastedDecisions: 0, refusedCommands: 1, ...cost, spent: cost },
  ]);

  const repeat = await play(talker("model", muddled(true)));
  expect(encodeReplay(repeat.replay)).toEqual(encodeReplay(replay));
  expect(repeat.usage).toEqual([{ ...usage[0], spent: { calls: 0, inputTokens: 0, outputTokens: 0 } }]);
  expect(summaryLines(findGame("empire"), repeat, repeat, []).join("\n")).toContain("nothing was spent");
});

it("leaves other results and replays as they were, even of a policy with a method of that name", async () => {
  const create = () => ({ act: () => [0], exchanges: () => ["gold for ore"] });
  const result = await play({ name: "trader", about: "", create }, { maxSteps: 5 });
  expect(result).not.toHaveProperty("usage");
  expect(result.replay).not.toHaveProperty("exchanges");
  expect(result.replay.version).toBe(1);
});

it("stores what the agents of a player in text are doing, without the paths that change at every move", async () => {
  const { replay } = await runEpisode({ game: "cogsguard", config: { maxSteps: 5 }, policy: "reader", record: true });
  expect(replay.notes.some(({ note }) => note.text)).toBe(true);
  expect(replay.notes.filter(({ note }) => note.path)).toEqual([]);
});

it("says so when a player gave nothing but nonsense", async () => {
  const result = await play(talker("model", () => ({ text: "Lovely weather." })));
  expect(result.usage[0].wastedDecisions).toBe(result.usage[0].decisions);
  expect(summaryLines(findGame("empire"), result, result, []).join("\n")).toContain("no usable command in any of its");
});

it("keeps the answers of the step at which a player fails", async () => {
  const failing = talker("model", (turn) => {
    if (turn === 1) throw new Error("Out of money.");
    return { text: "dance" };
  });
  const { result } = await play(failing).catch((error) => error);
  expect(checkReplay(result.replay)).toMatchObject({
    version: 4,
    failure: { step: 0 },
    exchanges: [{ text: "dance" }],
  });
  expect(result.usage[0].calls).toBe(1);
});

it("stops at the limit on a replay's size, with a mark and a warning", () => {
  const long = [0, 1, 2, 3].map((step) => ({ step, agents: [0], prompt: "é".repeat(5000), text: "", refusals: [] }));
  const exchanges = exchangesThatFit(long, 0.75 * LIMITS.replayRestBytes - 25_000);
  expect(exchanges).toEqual([long[0], long[1], { ...long[2], prompt: MARKS.exchanges }]);
  expect(limitWarnings([{ seed: 3, exchanges }])).toEqual([expect.stringMatching(/step 2: Prompts and answers stop/)]);
});

it("opens a stored replay of format version 4, and prints it without what a terminal would obey", () => {
  expect([stored.version, verifyReplay(stored).steps]).toEqual([4, stored.steps]);
  const text = exchangeLines(stored).join("\n");
  expect(stored.exchanges[0].reasoning).toContain("\u001b[2J");
  expect(text).toContain("Reasoning:\n  <img src=x> ?[2J\n  == Step 9\nAnswer:\n  dance\nRefusals:\n");
});

it.each([
  ["a step that the replay lacks", { step: 1_000_000 }],
  ["a step after the next one's", { step: stored.steps }],
  ["an agent that the replay lacks", { agents: [7] }],
  ["no agent", { agents: [] }],
  ["an answer that is not text", { text: { html: "<b>" } }],
  ["tokens below zero", { usage: { calls: 1, inputTokens: -1, outputTokens: 0 } }],
])("refuses an exchange with %s", (_, change) => {
  const [first, ...rest] = stored.exchanges;
  expect(() => checkReplay({ ...stored, exchanges: [{ ...first, ...change }, ...rest] })).toThrow(/exchanges/);
});
