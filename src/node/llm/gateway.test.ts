import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { scratch } from "../testing/scratch.js";
import { AnswerCache, keyOf } from "./answer-cache.js";
import { Gateway } from "./gateway.js";
import { readResponse } from "./response.js";
import { fails, says } from "./testing/stand-in.js";
import { KEY, useEnvironment, useServer } from "./testing/with-server.js";

const files = scratch();
const NOW = { "retry-after-ms": "1" };
const TURN = [
  { role: "user", content: "Tick 0." },
  { role: "assistant", content: "wait" },
];
const REQUEST = { model: "m", system: "Rules.", history: [], prompt: "Tick 9.", answerTokens: 10 };
const OCCASION = { episode: 1, agents: [0], turn: 0 };
let folders = 0;

/** A gateway with a folder of its own, unless it is given one. */
function open(query = "", folder = files.path(`answers-${folders++}`)) {
  const warnings = [];
  const gateway = new Gateway(undefined, (message) => warnings.push(message));
  const spec = `llm?model=m&answerTokens=10&cache=${folder}${query}`;
  const ask = (request = {}, occasion = {}, signal = undefined) =>
    gateway.ask({ spec, occasion: { ...OCCASION, ...occasion }, request: { ...REQUEST, ...request } }, signal);
  const askMany = (count) => Promise.allSettled(Array.from({ length: count }, (_, turn) => ask({}, { turn })));
  return { ask, askMany, warnings, folder };
}

const failureOf = (status, headers, body = "") => readResponse({ status, headers, body });

it("sends no half of a character", async () => {
  const server = await useServer();
  await open().ask({ prompt: "🙂🙂".slice(0, 3) });
  expect(server.requests[0].body.messages[1].content).toBe("🙂\ufffd");
});

it("finds a kept answer though the key is a word of its file's format", async () => {
  const server = await useServer();
  useEnvironment({ OPENAI_API_KEY: "marchland" });
  const { ask, warnings } = open();
  await ask();
  expect((await ask()).isCached).toBe(true);
  expect([server.requests.length, warnings]).toEqual([1, []]);
});

describe("errors that may pass", () => {
  it.each([408, 409, 429, 500, 502, 503])("tries again after %i", async (status) => {
    const server = await useServer((_, at) => (at < 2 ? fails(status, "Later.", NOW) : says("wait")));
    expect((await open().ask()).completion.content).toBe("wait");
    expect(server.requests).toHaveLength(3);
  });

  it("reads a wait in milliseconds, in seconds or as a date", () => {
    expect(failureOf(429, { "retry-after-ms": "250", "retry-after": "1" }).waitMs).toBe(250);
    expect(failureOf(429, { "retry-after": "1.5" }).waitMs).toBe(1500);
    const date = new Date(Date.now() + 3_600_000).toUTCString();
    expect(failureOf(503, { "retry-after": date }).waitMs / 3_600_000).toBeCloseTo(1, 1);
    expect(failureOf(429, { "retry-after": "soon" }).waitMs).toBeUndefined();
    expect(failureOf(500, { "x-should-retry": "false" }).remedy).toBe("none");
  });

  it("holds back every call for as long as the server asks", async () => {
    const server = await useServer((_, at) => (at === 0 ? fails(429, "", { "retry-after-ms": "60" }) : says("wait")));
    await open("&concurrency=1").askMany(2);
    for (const { time } of server.requests.slice(1)) expect(time - server.requests[0].time).toBeGreaterThan(58);
  });

  it("gives up on a server that stays broken, without trying the calls that wait", async () => {
    const server = await useServer(() => fails(500, "Oh no.", NOW));
    const results = await open("&concurrency=1").askMany(10);
    for (const { reason } of results) expect(reason.message).toMatch(/answered 500 \("Oh no."\). It was tried 6 times/);
    expect(server.requests).toHaveLength(6);
  });

  it("does not sit out a wait of hours", async () => {
    await useServer(() => fails(429, "Daily limit.", { "retry-after": "7200" }));
    await expect(open().ask()).rejects.toThrow("asks for a wait of 7200 s");
  });

  it("says when nothing listens", async () => {
    const server = await useServer();
    await server.close();
    await expect(open("&retries=0").ask()).rejects.toThrow(/could not be reached \(ECONNREFUSED\)/);
  });

  it("follows no redirect", async () => {
    const server = await useServer(() => ({ status: 307, headers: { location: "/other" }, body: "" }));
    await expect(open().ask()).rejects.toThrow("redirects");
    expect(server.requests).toHaveLength(1);
  });
});

describe("dialects", () => {
  it("learns once that the server wants max_completion_tokens and no tools", async () => {
    const server = await useServer(({ body }) => {
      if (body.tools) return fails(500, "tools param requires --jinja flag");
      return body.max_tokens ? fails(400, "Unsupported parameter: 'max_tokens'.") : says("wait");
    });
    const { ask, warnings } = open();
    const tools = [{ name: "wait", description: "Waits.", parameters: {} }];
    for (const turn of [0, 1]) await ask({ tools }, { turn });
    expect(server.requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, undefined, 10, 10]);
    expect(server.requests[0].body.tools).toEqual([{ type: "function", function: tools[0] }]);
    expect(warnings).toEqual([expect.stringContaining("tools=off")]);
  });

  it("drops the oldest turns that the context cannot hold, and a repeat needs no call", async () => {
    const tooLong = fails(400, "Too long.", {}, "context_length_exceeded");
    const server = await useServer(({ body }) => (body.messages.length > 4 ? tooLong : says("wait")));
    const { ask, folder } = open();
    const history = Array(4).fill(TURN);
    expect((await ask({ history })).completion.droppedTurns).toBe(3);
    expect((await open("", folder).ask({ history })).completion.droppedTurns).toBe(3);
    expect(server.requests).toHaveLength(3);
  });

  it("estimates the tokens that a server does not count", async () => {
    await useServer(() => ({ body: { ...says("wait").body, usage: undefined } }));
    const { ask, warnings } = open();
    const { inputTokens, outputTokens } = (await ask()).completion;
    expect([inputTokens > 20, outputTokens > 0]).toEqual([true, true]);
    expect(warnings).toEqual([expect.stringContaining("estimated")]);
  });
});

describe("limits", () => {
  it("has as many calls in flight as it may, and no more", async () => {
    const held = [];
    const server = await useServer(
      () =>
        new Promise((resolve) => {
          if (held.push(resolve) === 3) for (const release of held.splice(0)) release(says("wait"));
        }),
    );
    await open("&concurrency=3").askMany(9);
    expect(server.mostAtOnce).toBe(3);
  });

  it("counts failed calls against maxCalls, and keeps the answers in flight", async () => {
    const server = await useServer((_, at) => (at === 0 ? fails(500, "", NOW) : says("wait")));
    const { askMany, folder } = open("&maxCalls=5");
    const refused = (await askMany(9)).filter(({ status }) => status === "rejected");
    expect([server.requests.length, readdirSync(folder).length, refused.length]).toEqual([5, 4, 5]);
    expect(refused[0].reason.message).toMatch(/spent 5 calls and 4040 tokens.*maxCalls=5.*kept in/);
  });

  it("sets tokens aside for the calls in flight, however the server counts", async () => {
    const server = await useServer();
    const results = await open("&maxTokens=5500&concurrency=20").askMany(20);
    expect(server.requests).toHaveLength(5);
    expect(results[19].reason.message).toMatch(/spent 5 calls and 5050 tokens.*maxTokens=5500/);
  });

  it("makes no call for a question that has been given up, and keeps the answer in flight", async () => {
    const stop = new AbortController();
    const server = await useServer(() => {
      stop.abort();
      return says("wait");
    });
    const { ask, folder } = open("&concurrency=1");
    await Promise.allSettled([0, 1].map((turn) => ask({}, { turn }, stop.signal)));
    expect([server.requests.length, readdirSync(folder).length]).toEqual([1, 1]);
  });
});

describe("kept answers", () => {
  it("shares one answer between equal questions alone", async () => {
    const server = await useServer((_, at) => says(`answer ${at}`));
    const { ask } = open();
    const others = [
      ...[{ episode: 2 }, { agents: [1] }, { turn: 1 }].map((occasion) => ask({}, occasion)),
      ...[{ model: "n" }, { system: "." }, { temperature: 0 }, { answerTokens: 9 }].map((request) => ask(request)),
      ...[{ history: [TURN] }, { prompt: "." }, { reasoningEffort: "low" }, { tools: [] }].map((each) => ask(each)),
    ];
    const [first, second] = await Promise.all([ask(), ask(), ...others]);
    expect(second).toEqual({ completion: first.completion, isCached: true });
    expect(server.requests).toHaveLength(others.length + 1);
  });

  it("plays the answer of another process that was quicker", async () => {
    await useServer((_, at) => says(`answer ${at}`));
    const { ask, folder } = open();
    const [first, second] = await Promise.all([ask(), open("", folder).ask()]);
    expect(second.completion).toEqual(first.completion);
  });

  it("asks again for a damaged answer, and leaves a newer version's alone", async () => {
    const server = await useServer();
    const { ask, folder, warnings } = open();
    await ask();
    const path = join(folder, readdirSync(folder)[0]);
    const whole = readFileSync(path, "utf8");
    writeFileSync(path, whole.slice(0, 100));
    await ask();
    expect([readFileSync(path, "utf8"), warnings]).toEqual([whole, [expect.stringContaining("damaged")]]);
    writeFileSync(path, whole.replace('"version": 1', '"version": 2'));
    await expect(ask()).rejects.toThrow("A newer Marchland");
    expect(server.requests).toHaveLength(2);
  });

  it("pays for nothing that it could not keep", async () => {
    const server = await useServer();
    await expect(open("", files.write("a-file", "")).ask()).rejects.toThrow("cache takes a folder");
    expect(server.requests).toEqual([]);
  });

  it("finds and reads an answer of version 1", () => {
    const folder = files.path("version-1");
    cpSync(fileURLToPath(new URL("fixtures/answers-v1", import.meta.url)), folder, { recursive: true });
    const key = keyOf("http://127.0.0.1:8080/v1/chat/completions", OCCASION, { ...REQUEST, history: [TURN] });
    expect(new AnswerCache(folder, expect.unreachable).read(key)).toMatchObject({
      reasoning: "Nothing to do.",
      toolCalls: [{ id: "a", name: "wait", arguments: "{}" }],
      inputTokens: 1000,
    });
  });
});

describe("the key", () => {
  it("is sent, and is taken out of whatever comes back", async () => {
    const hidden = KEY.replace("s", "\\u0073");
    const call = { id: KEY, function: { name: KEY, arguments: `{"${hidden}": "${hidden}"}` } };
    const echo = says({ content: `say ${KEY}`, reasoning: encodeURIComponent(KEY), tool_calls: [call] });
    const server = await useServer((_, at) => (at === 0 ? echo : { status: 401, body: `<p>${KEY} sk-te***cdef` }));
    const { ask, folder } = open();
    const shown = [JSON.stringify(await ask()), await ask({}, { turn: 1 }).catch(String)];
    shown.push(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
    for (const text of shown) expect([text.includes("[key]"), text.includes("cdef")]).toEqual([true, false]);
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  });

  it("is hidden where it is part of the address", async () => {
    const server = await useServer(({ url, headers }) => fails(404, `${url} ${headers.authorization} secret-one`));
    const address = `${server.url.replace("//", "//me:secret-one@")}/sk-secret-two/?key=secret-three`;
    useEnvironment({ OPENAI_BASE_URL: address, OPENAI_API_KEY: undefined });
    const message = await open().ask().catch(String);
    expect(message).toContain('404 ("/v1/[key]/chat/completions?key=[key] Basic [key] [key]")');
    expect(message).not.toContain("secret");
  });
});
