// Plays entrants on a built engine, as a core of a cluster does: their folders are sent to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { ConfigInput } from "../../../../core/game.js";
import type { EpisodeJob } from "../../../../evaluate/episode-player.js";
import type { Played } from "../../../../evaluate/ledger.js";
import { DEFAULT_LIMITS } from "../../../sandbox/options.js";
import type { EngineSetup } from "../../../workers/cluster/cluster.js";
import { packFiles } from "../../../workers/cluster/policy-files.js";
import { type EpisodeSetup, resultOf } from "../../../workers/messages.js";
import type { EntrantSettings, EntrantSource } from "../settings.js";

const MAIN = fileURLToPath(new URL("../../../../../dist/cli/main.js", import.meta.url));

/** A file that starts with `#!` is made executable. */
export function writeEntrant(folder: string, spec: string, files: Record<string, string | Uint8Array> = {}) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isScript = typeof content === "string" && content.startsWith("#!");
    writeFileSync(join(folder, name), content, { mode: isScript ? 0o755 : 0o644 });
  }
  return { folder, spec } satisfies EntrantSource;
}

export interface Engine {
  play(job: Omit<EpisodeJob, "scenario">): Promise<Played>;
  close(): Promise<void>;
}

export function startEngine(
  game: string,
  config: ConfigInput,
  settings: Partial<EntrantSettings> & Pick<EntrantSettings, "byId">,
  { main = MAIN, env = {} } = {},
): Engine {
  const entrants = { sandbox: { limits: DEFAULT_LIMITS }, ...settings };
  const setup: EpisodeSetup = {
    kind: "episodes",
    game,
    configs: [config],
    teams: [],
    keeps: { replay: true },
    entrants,
  };
  const folders = Object.values(settings.byId).map(({ folder }) => folder);
  const engine = spawn(process.execPath, [main, "cluster-engine"], {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const send = (data: unknown): boolean => engine.stdin.write(`${JSON.stringify(data)}\n`);
  send({ setup, games: [], files: packFiles([], folders) } satisfies EngineSetup);
  const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  return {
    async play(job) {
      send([{ scenario: 0, ...job }]);
      let line = "";
      while (line === "") line = (await lines.next()).value;
      return (resultOf(JSON.parse(line)) as Played[])[0];
    },
    async close() {
      engine.stdin.end();
      await once(engine, "close");
    },
  };
}
