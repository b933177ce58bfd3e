import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";
import { decodeReplay } from "../runtime/replay-bytes.js";
import { verifyReplay } from "../runtime/replay-playback.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const HILL = fileURLToPath(new URL("../../examples/games/hill.ts", import.meta.url));
const files = scratch();

async function connect(...options) {
  const args = [MAIN, "mcp", ...options];
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd: files.folder, stderr: "pipe" });
  const client = new Client({ name: "test", version: "1.0.0" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  const printed = text(transport.stderr);
  await client.connect(transport);
  return {
    client,
    async call(name, given = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: given });
      expect(isError, content[0].text).toBeFalsy();
      return { ...structuredContent, text: content[0].text };
    },
    async errorOf(name, given = {}) {
      const { isError, content } = await client.callTool({ name, arguments: given });
      expect(isError).toBe(true);
      return content[0].text;
    },
    /** Gives standard error. */
    async close() {
      await client.close();
      expect(faults).toEqual([]);
      return printed;
    },
  };
}

const replayAt = (name) => decodeReplay(readFileSync(files.path(name)));

describe("with the official client", () => {
  let server: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    server = await connect();
  });
  afterAll(() => server.close());

  it("offers four tools with few required arguments, and says how to begin", async () => {
    const { tools } = await server.client.listTools();
    const required = Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.required ?? []]));
    expect(required).toEqual({ new_game: ["game"], observe: [], act: ["commands"], save_replay: ["path"] });
    expect(await server.errorOf("observe")).toContain("Call new_game first");
    expect(await server.errorOf("act", { commands: "wait" })).toContain("Call new_game first");
    expect(await server.errorOf("save_replay", { path: "a.json" })).toContain("Call new_game first");
  });

  it.each([
    ["empire", {}, ["claim always", "build barracks"]],
    ["cogsguard", { maxSteps: 1000 }, "wait"],
  ])("plays %s to its end, and the replay verifies", async (game, config, opening) => {
    const first = await server.call("new_game", { game, config, seed: 3 });
    expect(first.text).toBe(`${first.rules}\n\n${first.observation}`);
    expect(await server.call("observe")).toMatchObject({ observation: first.observation, tick: 0 });
    let turn = await server.call("act", { commands: opening });
    expect(turn.refusals).toEqual([]);
    let turns = 1;
    for (; !turn.done; turns++) {
      expect([turn.score, turn.hash]).toEqual([undefined, undefined]);
      turn = await server.call("act", { commands: "wait" });
    }
    expect(await server.errorOf("act", { commands: "wait" })).toContain("The game has ended");
    const { score, hash } = turn;
    expect(await server.call("save_replay", { path: `${game}.json.gz` })).toMatchObject({ score, hash, done: true });
    const replay = replayAt(`${game}.json.gz`);
    expect(verifyReplay(replay)).toMatchObject({ score, hash, seed: 3, finished: true });
    expect(replay.exchanges).toHaveLength(turns);
    expect(replay.exchanges[0].prompt).toBe(first.observation);
  });

  it("gives the reason for a wrong command, and lets no time pass", async () => {
    await server.call("new_game", { game: "empire" });
    const turn = await server.call("act", { commands: "build granry" });
    expect(turn).toMatchObject({ tick: 0, refusals: [expect.stringContaining("granary")] });
    expect(turn.text).toContain(turn.refusals[0]);
  });

  it.each([
    ["new_game", { game: "chess" }, "cogsguard"],
    ["new_game", { game: "empire", difficulty: "easy" }, "difficulty"],
    ["new_game", { game: "empire", config: { dificulty: "easy" } }, "difficulty"],
    ["new_game", { game: "empire", config: { agents: 2 } }, "Give opponents"],
    ["new_game", { game: "empire", teammates: "marshal" }, "Give opponents"],
    ["new_game", { game: "empire", opponents: "hard", controlled: [0, 1] }, "one side"],
    ["act", { commands: 3 }, "one command a line"],
    ["save_replay", { path: "no/such.json" }, "Create it first"],
    ["save_replay", { path: "." }, "is a folder"],
    ["save_replay", { path: "a.json", game_number: 99 }, "There is no game 99"],
  ])("refuses %s %j with a remedy, and keeps the game", async (tool, given, remedy) => {
    const before = await server.call("observe");
    expect(await server.errorOf(tool, given)).toContain(remedy);
    expect(await server.call("observe")).toEqual(before);
  });

  it("loads no code that a call names", async () => {
    files.write("marker.mjs", 'import { writeFileSync } from "node:fs"; writeFileSync("ran", "");');
    await server.errorOf("new_game", { game: "./marker.mjs" });
    for (const opponents of ["marker.mjs", "hard+./marker.mjs", "llm?model=any"])
      expect(await server.errorOf("new_game", { game: "empire", opponents })).toContain("marchland mcp --policy");
    expect(existsSync(files.path("ran"))).toBe(false);
  });

  it("replaces a file only when asked, and only if it has a replay's name", async () => {
    for (const name of ["taken.json", "notes.txt"]) files.write(name, "mine");
    expect(await server.errorOf("save_replay", { path: "taken.json" })).toContain("set overwrite to true");
    await server.errorOf("save_replay", { path: "notes.txt", overwrite: true });
    for (const name of ["taken.json", "notes.txt"]) expect(readFileSync(files.path(name), "utf8")).toBe("mine");
    await server.call("save_replay", { path: "taken.json", overwrite: true });
    expect(replayAt("taken.json").game).toBe("empire");
  });

  it("takes calls that come together in their order, and keeps a game that was left unsaved", async () => {
    const [, , played, next] = await Promise.all([
      server.call("new_game", { game: "empire", seed: 8 }),
      server.call("act", { commands: "" }),
      server.call("act", { commands: [] }),
      server.call("new_game", { game: "empire", opponents: "hard", config: { difficulty: "easy" } }),
    ]);
    const { game_number, tick } = played;
    expect(next.text).toContain(`call save_replay with game_number ${game_number}`);
    expect(next.text).toContain('"difficulty" has no effect');
    await server.call("save_replay", { path: "earlier.json", game_number });
    expect(verifyReplay(replayAt("earlier.json"))).toMatchObject({ seed: 8, steps: tick, finished: false });
  });
});

it("offers the user's games and policies, whose prints stay off the protocol and whose failures lose nothing", async () => {
  files.write("loud.ts", `console.log("the game loads"); export { default } from ${JSON.stringify(HILL)};`);
  files.write(
    "frail.mjs",
    'let calls = 0; export default () => ({ act() { console.log("thinking"); if (++calls > 2) throw new Error("Oops."); return [0]; } });',
  );
  const server = await connect("--game", "loud.ts", "--policy", "frail.mjs");
  await server.call("new_game", { game: "empire", opponents: "frail.mjs" });
  expect(await server.errorOf("act", { commands: "wait" })).toMatch(/frail\.mjs.*Oops.*save_replay/s);
  await server.call("save_replay", { path: "failed.json" });
  expect(replayAt("failed.json")).toMatchObject({ steps: 2, failure: { reason: "Oops." } });
  await server.call("new_game", { game: "hill" });
  await server.call("act", { commands: "wait" });
  expect(await server.close()).toMatch(/the game loads.*thinking.*warning: Game 2 is lost/s);
});

it("refuses a policy file that is missing before it serves", () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, "mcp", "--policy", "gone.py"]);
  expect([status, `${stdout}`]).toEqual([2, ""]);
  expect(`${stderr}`).toContain("gone.py");
});

it("is not loaded by other commands, and nor is the game in the terminal", () => {
  const hook = files.write(
    "hook.mjs",
    `import { appendFileSync } from "node:fs";
    export function load(url, context, next) { appendFileSync("loaded.txt", url + "\\n"); return next(url, context); }`,
  );
  const register = `data:text/javascript,import { register } from "node:module"; register("file://${hook}");`;
  function codeLoadedBy(line) {
    files.write("loaded.txt", "");
    const words = ["--import", register, MAIN, ...line.split(" ")];
    expect(spawnSync(process.execPath, words, { cwd: files.folder }).status).toBe(0);
    const urls = readFileSync(files.path("loaded.txt"), "utf8").match(/^file:.*/gm);
    return urls.map((url) => readFileSync(new URL(url), "utf8")).join("\n");
  }
  const marksIn = (code) => ["tools/call", "A line is one turn"].filter((mark) => code.includes(mark));
  expect(marksIn(codeLoadedBy("run empire --set maxSteps=5"))).toEqual([]);
  expect(marksIn(codeLoadedBy("mcp"))).toEqual(["tools/call"]);
  expect(marksIn(codeLoadedBy("play empire --text"))).toEqual(["A line is one turn"]);
});
