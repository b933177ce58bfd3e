// The `llm` spec through the real command line.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { verifyReplay } from "../../runtime/replay-playback.js";
import { decodeReplay } from "../files/replay-file.js";
import { scratch } from "../testing/scratch.js";
import { fails, says } from "./testing/stand-in.js";
import { KEY, useServer } from "./testing/with-server.js";

const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
const NOW = { "retry-after-ms": "1" };
const EVAL = "eval empire --set maxSteps=40 --workers 1";
const files = scratch();
const newFolder = () => mkdtempSync(files.path("run-"));

async function marchland(line, cwd = newFolder(), onStart = () => {}) {
  const child = spawn(process.execPath, [MAIN, ...line.split(" ")], { cwd });
  onStart(child);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  expect(stdout + stderr).not.toContain(KEY);
  return { status, stdout, stderr, cwd };
}

/** Never the same twice, and its commands change the game. */
function atRandom({ body }, at) {
  const prompt = body.messages.at(-1).content;
  return says({ content: Math.random() < 0.5 ? "wait" : "claim", reasoning: `${at} ${prompt.length}` });
}

describe("run", () => {
  it("plays on through every error that may pass and every bad answer, and says what happened", async () => {
    const script = [
      fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
      fails(429, "Slow down.", { "retry-after": "0" }),
      fails(429, "Slow down.", { "retry-after": new Date(0).toUTCString() }),
      ...[408, 409, 503].map((status) => fails(status, "Later.", NOW)),
      says({
        tool_calls: ["{}", "{"].map((given, id) => ({ id: `${id}`, function: { name: "wait", arguments: given } })),
      }),
      fails(400, "This model's maximum context length is 10 tokens."),
      fails(400, "m does not support tools"),
      "drop",
      says("wa", "length"),
      "cut",
      says({ content: null }, "content_filter"),
      { body: "<html>" },
      says({ content: null, refusal: "No." }),
      { body: { choices: [] } },
      says({ content: "", reasoning_content: `I was sent ${KEY}.` }),
      { body: { ...says(`flibber ${KEY}`).body, usage: undefined } },
    ];
    const server = await useServer((_, at) => script[at] ?? says("flibber"));
    const { status, stdout, stderr, cwd } = await marchland(
      "run empire --set maxSteps=200 --policy llm?model=m --replay game.json --json",
    );
    const { steps, usage } = JSON.parse(stdout);
    expect([status, steps]).toEqual([0, 200]);
    expect(server.requests.length).toBeGreaterThanOrEqual(script.length);
    expect(usage[0].refusedCommands).toBe(usage[0].calls);
    for (const words of ["tools=off", "historyTokens", "answerTokens", "estimated"]) expect(stderr).toContain(words);

    const replay = decodeReplay(readFileSync(join(cwd, "game.json")));
    verifyReplay(replay);
    const stored = JSON.stringify(replay);
    for (const words of ["not a JSON", "cut short", "content filter", "declined", "was empty", "I was sent [key]"])
      expect(stored).toContain(words);
    const answers = join(cwd, "marchland-answers");
    const kept = readdirSync(answers).map((name) => readFileSync(join(answers, name), "utf8"));
    expect(stored + kept.join()).not.toContain(KEY);
  });

  it("holds a call to --timeout, and does not time the wait before the next", async () => {
    const script = [fails(429, "Slow down.", { "retry-after-ms": "1500" }), new Promise(() => {})];
    const server = await useServer((_, at) => script[at]);
    const { status, stderr } = await marchland("run empire --policy llm?model=m&retries=1 --timeout 1");
    expect([status, server.requests.length]).toEqual([1, 2]);
    expect(stderr).toMatch(/^error: .*The server at .* timed out, with no answer in 1 s.*\n$/);
  });
});

describe("eval", () => {
  it.each([
    [fails(400, "Bad temperature."), 1, "Bad temperature"],
    [fails(401, `Wrong key: ${KEY}`), 1, "Set OPENAI_API_KEY"],
    [fails(404, "No such model."), 1, "Check the model's name"],
    [fails(429, "Pay.", {}, "insufficient_quota"), 1, "quota is used up"],
    [fails(500, "Oh no.", NOW), 6, "tried 6 times"],
  ])("ends in one error for a server that stays broken: %j", async (reply, calls, words) => {
    const server = await useServer(() => reply);
    const { status, stdout, stderr, cwd } = await marchland(
      `${EVAL} --policy llm?model=m&concurrency=1 --report r.html`,
    );
    expect([status, stdout, server.requests.length, existsSync(join(cwd, "r.html"))]).toEqual([1, "", calls, false]);
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(words)]);
  });

  it("plays side by side up to a cap, resumes after Ctrl-C, and repeats for nothing", async () => {
    let [release, onCall] = [() => {}, () => {}];
    const allThree = new Promise((resolve) => {
      release = resolve;
    });
    const server = await useServer(async (request, at) => {
      if (at === 2) release();
      await allThree;
      await onCall();
      return atRandom(request, at);
    });
    const cwd = newFolder();
    const evaluate = (query, onStart) =>
      marchland(`${EVAL} --seeds 0..3 --json --policy llm?model=m${query}`, cwd, onStart);

    const capped = await evaluate("&concurrency=3&maxCalls=4");
    expect([capped.status, server.requests.length, server.mostAtOnce]).toEqual([1, 4, 3]);
    expect(capped.stderr).toMatch(/spent 4 calls and 4040 tokens.*maxCalls=4.*kept in marchland-answers/);

    const stopped = await evaluate("&concurrency=1", (child) => {
      onCall = () => child.kill("SIGINT") && sleep(100);
    });
    expect(stopped.status).toBe(130);
    onCall = () => {};

    const first = JSON.parse((await evaluate("&concurrency=2")).stdout);
    const calls = server.requests.length;
    const again = JSON.parse((await evaluate("&concurrency=1&maxCalls=0")).stdout);
    const hashesOf = ({ episodes }) => episodes.map(({ hash }) => hash);
    expect(hashesOf(again)).toEqual(hashesOf(first));
    expect([hashesOf(again).length, server.requests.length]).toEqual([4, calls]);
    // Every call that any of the runs paid for was played.
    expect(again.usage[0]).toMatchObject({ calls, spent: { calls: 0 } });
  });

  it("does not wait at Ctrl-C for a server that never answers", async () => {
    let running: ChildProcess;
    await useServer(() => new Promise(() => running.kill("SIGINT")));
    const { status, stderr } = await marchland(`${EVAL} --seeds 0 --policy llm?model=m`, undefined, (child) => {
      running = child;
    });
    expect([status, stderr]).toEqual([130, ""]);
  });

  it("refuses a cluster", async () => {
    const { status, stderr } = await marchland(`${EVAL} --policy llm?model=m --cluster local`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot play on a cluster")]);
  });
});
