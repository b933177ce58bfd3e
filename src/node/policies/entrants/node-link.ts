// Starts the Node host, `host/main.ts`, in which an entrant's module, trained network or ONNX model runs.
import { delimiter, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BroadcastChannel } from "node:worker_threads";
import type { Game } from "../../../core/game.js";
import { packFiles } from "../../workers/cluster/policy-files.js";
import { explainProgram } from "../processes/executable-policy.js";
import { PythonHost } from "../processes/python-host.js";
import { type Link, linkToChild } from "../processes/python-link.js";
import type { StartChild } from "../processes/start-child.js";
import { userGamePaths } from "../user-games.js";
import type { Runtime } from "./runtimes.js";

const HOST = fileURLToPath(new URL("../host/main.cjs", import.meta.url));
/** It runs one policy on one core, and each further thread makes its start slower. */
const FLAGS = ["--v8-pool-size=1", "--no-warnings"];
const MOST_KEPT_BYTES = 64_000_000;

/**
 * By folder, what an entrant's first host compiled, so that later ones need no compiler. It is never read here, goes
 * only to the same entrant, and was made before that saw anything of an episode. All threads share theirs.
 */
const compiled = new Map<string, Uint8Array>();
const otherThreads = new BroadcastChannel("marchland-compiled");
otherThreads.onmessage = (event) => keep(...(event as { data: [string, Uint8Array] }).data);
otherThreads.unref();
let keptBytes = 0;

function keep(key: string, code: Uint8Array): boolean {
  if (compiled.has(key) || keptBytes + code.length > MOST_KEPT_BYTES) return false;
  keptBytes += code.length;
  compiled.set(key, code);
  return true;
}

function withCompiled(link: Link, game: Game, folder: string): Link {
  return {
    get isGone() {
      return link.isGone;
    },
    mostCalls: link.mostCalls,
    async exchange(frame, extraSeconds) {
      const message = frame.message as { call: string; source?: { file: string } };
      if (message.call !== "load") return link.exchange(frame, extraSeconds);
      const key = `${folder} ${message.source?.file}`;
      const arrays = [compiled.get(key) ?? new Uint8Array()];
      const answer = await link.exchange({ message: { ...message, game: game.name }, arrays }, extraSeconds);
      const code = new Uint8Array(answer.arrays[0] ?? []);
      if (code.length > 0 && keep(key, code)) otherThreads.postMessage([key, code]);
      return answer;
    },
  };
}

let games: Runtime | undefined;

/** A network needs its game for its encoding. */
function usersGames(): Runtime {
  const modules = userGamePaths().map((path) => resolve(path));
  games ??= {
    paths: Object.keys(packFiles(modules).contents),
    variables: { MARCHLAND_GAMES: modules.join(delimiter) },
  };
  return games;
}

/** `starterWith` gives what starts the entrant's process, given what else the host needs. */
export function startNodeHost(game: Game, folder: string, starterWith: (extra: Runtime) => StartChild): PythonHost {
  const link = linkToChild(starterWith(usersGames()), {
    command: process.execPath,
    args: [...FLAGS, HOST],
    defaults: {},
    explain: (printed, kind) => (kind === "timeout" ? { detail: "" } : explainProgram(printed, kind)),
  });
  return new PythonHost(withCompiled(link, game, folder));
}
