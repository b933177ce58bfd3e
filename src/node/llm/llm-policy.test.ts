import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findGame } from "../../games/registry.js";
import { loadLineup, runEpisode } from "../policies/policy-loader.js";
import { scratch } from "../testing/scratch.js";
import { estimateTokens } from "./chat.js";
import { History } from "./history.js";
import { fails, says } from "./testing/stand-in.js";
import { KEY, useEnvironment, useServer } from "./testing/with-server.js";

const files = scratch();
const load = (spec) => loadLineup(findGame("empire"), spec, 1);
const play = (query, options = {}) =>
  runEpisode({ game: "empire", config: { maxSteps: 4 }, policy: `llm?model=m&cache=off${query}`, ...options });

describe("the spec", () => {
  it("keeps a model's name as it was typed", async () => {
    await useServer();
    expect((await load("LLM?model=org/name-1.5:q4@2"))[0].name).toBe("llm?model=org/name-1.5:q4@2");
  });

  it.each([
    ["llm", "Name the model"],
    ["llm?model=m&concurrency=0", "from 1 to 64"],
    ["llm?model=m&temprature=1", 'Did you mean "temperature"'],
    ["llm?model=m&prompt=missing.txt", "missing.txt"],
    [`llm?model=m&prompt=${files.write("empty.txt", " \n")}`, "The file is empty"],
    ["llm?model=m&api_key=another-secret", "OPENAI_API_KEY"],
    [`llm?model=${KEY}&x=*3`, "OPENAI_API_KEY"],
  ])("refuses %s", async (spec, words) => {
    await useServer();
    const error = await load(spec).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "InputError", message: expect.stringContaining(words) });
    expect(error.message).not.toMatch(/secret|sk-test/);
  });

  it.each([undefined, " ", "localhost:8080", "ftp://127.0.0.1"])("has no server at %j", async (address) => {
    useEnvironment({ OPENAI_BASE_URL: address });
    await expect(load("llm?model=m")).rejects.toThrow("OPENAI_BASE_URL");
  });
});

describe("a language model in runEpisode", () => {
  it("sends its settings, and a prompt file in place of ours", async () => {
    const server = await useServer();
    const prompt = files.write("prompt.txt", "\uFEFFBe bold, $&.\r\n{{ rules }}\r\n");
    await play(`&prompt=${prompt}&tools=off&temperature=0&answerTokens=50&reasoningEffort=low`);
    const [{ url, body }] = server.requests;
    const { messages, ...settings } = body;
    expect(url).toBe("/v1/chat/completions");
    expect(settings).toEqual({ model: "m", temperature: 0, max_tokens: 50, reasoning_effort: "low" });
    expect(messages[0].content).toMatch(/^Be bold, \$&\.\n\S.*\nwait: /s);
  });

  it("warns of a prompt without the rules", async () => {
    await useServer();
    const [{ warnings }] = await load(`llm?model=m&prompt=${files.write("bare.txt", "Win. {rules}")}`);
    expect(warnings).toEqual([expect.stringContaining("has no {{rules}}")]);
  });

  it("tells the model why a tool call was refused, in a history that a strict server takes", async () => {
    const server = await useServer(() =>
      says({ tool_calls: [{ id: "a", function: { name: "wait", arguments: "{" } }] }),
    );
    expect((await play("")).steps).toBe(4);
    const { messages } = server.requests[1].body;
    expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "user"]);
    expect(messages[4].content).toContain("not a JSON object");
  });

  it("gives each agent of its own a player and a sample, in a mixed team", async () => {
    const server = await useServer();
    const policy = `llm?model=m&seating=agent&cache=${files.path("team")}*2+noop`;
    await runEpisode({ game: "cogsguard", config: { maxSteps: 1, agents: 3 }, policy });
    expect(server.requests).toHaveLength(2);
  });

  it("keeps the answer in flight when a teammate fails", async () => {
    await useServer();
    const cache = files.path("in-flight");
    const faulty = { name: "faulty", about: "", create: () => ({ act: async () => [] }) };
    const policy = [faulty, `llm?model=m&cache=${cache}`];
    await expect(play("", { config: { agents: 2 }, policy })).rejects.toMatchObject({ policy: "faulty" });
    expect(readdirSync(cache)).toHaveLength(1);
  });

  it("rejects with the episode so far when the server refuses", async () => {
    await useServer(() => fails(401, "Who?"));
    await expect(play("")).rejects.toMatchObject({ name: "PolicyError", result: { steps: 0 } });
  });
});

describe("the history", () => {
  const turnOf = (size) => [{ role: "user", content: "x".repeat(size) }];

  it("stays within its budget, and keeps the last turn if that fits", () => {
    const history = new History(500);
    for (const size of [100, 300, 200, 400, 900, 50, 2000, 10]) {
      history.add(turnOf(size));
      expect(estimateTokens(history.turns.flat())).toBeLessThanOrEqual(500);
      expect(history.turns.at(-1)).toEqual(size < 2000 ? turnOf(size) : undefined);
    }
  });

  it("grows no larger again than what the model's context held", () => {
    const history = new History(5000);
    for (let turn = 0; turn < 4; turn++) history.add(turnOf(100));
    history.shrink(2);
    for (let turn = 0; turn < 4; turn++) {
      history.add(turnOf(100));
      expect(history.turns.length).toBeLessThanOrEqual(2);
    }
  });
});
