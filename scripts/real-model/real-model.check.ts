// A real model on llama.cpp's server plays a short game of each kind. It is far too small to play well.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { it } from "vitest";
import { sum } from "../../src/core/lists.js";
import { scratch } from "../../src/node/testing/scratch.js";
import type { EpisodeResult } from "../../src/runtime/policy-runner.js";
import type { Replay } from "../../src/runtime/replay.js";
import { makeText } from "../../src/runtime/text/text-env.js";
import { llamaServer, MODEL_FILE } from "./files.js";

const SPEC = "llm?model=smollm2&temperature=0&answerTokens=16";
const files = scratch();

interface Server {
  readonly address: Promise<string>;
  tokensWritten(): number;
  stop(): Promise<unknown>;
}

/** Each game has a server with one thread, since threads that share a busy core wait for each other. */
function startServer(): Server {
  const options = ["--host", "127.0.0.1", "--port", "0", "--threads", "1", "--parallel", "1", "--no-warmup"];
  const server = spawn(llamaServer(), ["--model", MODEL_FILE, ...options], { stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "close");
  let log = "";
  const address = new Promise<string>((found, fail) => {
    server.stderr.on("data", (text) => {
      log += text;
      const [, url] = /listening on (http:\S+)\s/.exec(log) ?? [];
      if (url !== undefined) found(`${url}/v1`);
    });
    ended.then(() => fail(new Error(`The server ended:\n${log}`)), fail);
  });
  return {
    address,
    tokensWritten: () =>
      sum([...log.matchAll(/(?<!prompt) eval time =.*?(\d+) tokens/g)].map(([, count]) => Number(count))),
    stop: () => (server.kill() ? ended : Promise.resolve()),
  };
}

async function marchland(line: string, address = ""): Promise<EpisodeResult> {
  const words = [resolve("dist/cli/main.js"), ...line.split(" "), "--json"];
  const env = { ...process.env, OPENAI_BASE_URL: address, OPENAI_API_KEY: undefined };
  return JSON.parse((await promisify(execFile)(process.execPath, words, { cwd: files.folder, env })).stdout);
}

it.concurrent.for([
  ["cogsguard", 20],
  ["empire", 9],
] as const)("plays %s, and then again without its server", async ([game, steps], { expect }) => {
  const run = `run ${game} --policy ${SPEC} --set maxSteps=${steps}`;
  const server = startServer();
  const address = await server.address;
  const first = await marchland(`${run} --replay ${game}.json`, address).finally(server.stop);
  const { exchanges = [] }: Replay = JSON.parse(readFileSync(files.path(`${game}.json`), "utf8"));
  const [{ calls, inputTokens, outputTokens, spent }] = first.usage ?? [];
  expect(first).toMatchObject({ finished: true, steps });
  expect(spent).toEqual({ calls, inputTokens, outputTokens });
  expect(exchanges).toHaveLength(calls);
  // The server's own log is the witness that these are its counts.
  expect(outputTokens).toBe(server.tokensWritten());
  expect(inputTokens).toBeGreaterThan(1000 * calls);
  expect(exchanges[0].prompt).toBe(makeText(game, { maxSteps: steps }).observation);
  expect(exchanges.map(({ text }) => text).join("")).toMatch(/\w/);
  expect(await marchland(`replay ${game}.json --verify`)).toMatchObject({ verified: true, hash: first.hash });

  const repeat = await marchland(run, address);
  expect(repeat).toMatchObject({ hash: first.hash, usage: [{ calls, spent: { calls: 0, outputTokens: 0 } }] });
});
