import { existsSync } from "node:fs";
import { Writable } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { GAMES } from "../games/registry.js";
import { checkInput, isFolder } from "../node/files/files.js";
import { Games, type GamesOptions } from "../node/mcp/games.js";
import { createServer } from "../node/mcp/server.js";
import { sourcesOnDisk } from "../node/policies/policy-loader.js";
import { loadGame, loadUserGames } from "../node/policies/user-games.js";
import { sourcesIn } from "../runtime/policy-spec.js";
import { warn } from "./output.js";
import { listenForStop, stopped } from "./stopping.js";
import { textPurpose, warnOfUnusedKeys } from "./unused-keys.js";

interface McpOptions {
  readonly game?: readonly string[];
  readonly policy?: readonly string[];
}

/** Gives the only way to standard output. What users' games and policies print goes to standard error from here on. */
function takeStandardOutput(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _, done) => write(chunk, done) });
}

/** A spec is loaded once its game is known, but a wrong path is the user's to mend, so it is refused at the start. */
function checkFilesOf(spec: string): void {
  const sources = /[+*]/.test(spec) && !existsSync(spec) ? sourcesIn(spec).slice(1) : [spec];
  for (const path of sources.flatMap((source) => sourcesOnDisk(GAMES[0], source, 1)))
    if (!isFolder(path)) checkInput(path);
}

const unusedKeys: GamesOptions["unusedKeys"] = ({ game, config }, layer, options) => {
  const sentences: string[] = [];
  const report = (key: string, reason: string): number => sentences.push(`${key} has no effect, since ${reason}.`);
  warnOfUnusedKeys(game, [layer], { ...textPurpose(config, options), report });
  return sentences;
};

export async function mcpCommand(version: string, { game = [], policy: policies = [] }: McpOptions): Promise<void> {
  const output = takeStandardOutput();
  await loadUserGames();
  for (const source of game) await loadGame(source);
  policies.forEach(checkFilesOf);
  const games = new Games({ policies, unusedKeys });
  if (process.stdin.isTTY)
    console.error("This server is for an assistant to start. To play yourself, use play --text.");
  process.on("exit", () => {
    for (const number of games.unsavedNumbers) warn(`Game ${number} is lost, since save_replay did not save it.`);
  });
  listenForStop();
  const server = serveStdio(() => createServer(version, games, policies), {
    transport: new StdioServerTransport(process.stdin, output),
    onerror: ({ message }) => warn(message),
  });
  stopped.addEventListener("abort", () => void server.close().then(() => process.exit()));
}
