// The work on which two builds are compared. Run as a program, it serves one case on one build.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { sum } from "../../src/core/lists.js";
import type * as Marchland from "../../src/index.js";
import type { Server } from "./turns.js";

/** A prime, so that no episode repeats another's actions. */
const DRAWN_STEPS = 1999;

type Case = (marchland: typeof Marchland) => () => unknown;

function batch(game: string, config: Marchland.ConfigInput, envs: number, steps: number, actionCount: number): Case {
  return ({ makeBatch }) => {
    const many = makeBatch(game, config, envs);
    let [seed, step] = [1, 0];
    function draw(): number {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % actionCount;
    }
    const actions = Array.from({ length: DRAWN_STEPS }, () => Uint8Array.from(many.rewards, draw));
    return () => {
      for (const end = step + steps; step < end; step++) many.step(actions[step % DRAWN_STEPS]);
    };
  };
}

function episodes(game: string, policy: string | Marchland.PolicyDefinition, count: number): Case {
  return ({ runEpisode }) =>
    async () => {
      for (let seed = 0; seed < count; seed++) await runEpisode({ game, policy, seed });
    };
}

/** It costs next to nothing itself, which shows most what running a user's policy costs. */
const OWN_POLICY: Marchland.PolicyDefinition = {
  name: "mine",
  about: "Takes the first move that is allowed.",
  create: () => ({ act: (_, masks) => masks.map((mask) => Math.max(0, mask.indexOf(1, 1))) }),
};

export const CASES: Readonly<Record<string, Case>> = {
  "cogsguard, 256 envs": batch("cogsguard", {}, 256, 40, 5),
  "cogsguard, 8 envs": batch("cogsguard", {}, 8, 2000, 5),
  "cogsguard, marshal": episodes("cogsguard", "marshal", 1),
  "cogsguard, a user's policy": episodes("cogsguard", OWN_POLICY, 10),
  "empire, 256 envs": batch("empire", {}, 256, 60, 13),
  "empire, 8 envs": batch("empire", {}, 8, 2400, 13),
  "empire, hard": episodes("empire", "hard", 25),
  "empire, marshal": episodes("empire", "marshal", 1),
  "empire, a user's policy": episodes("empire", OWN_POLICY, 30),
};

/** Rounds as long as a CogsGuard episode, so that every env resets in them. */
export const LARGE_BATCHES: Readonly<Record<string, Case>> = {
  "CogsGuard batch, dense, standard": batch("cogsguard", {}, 256, 1000, 5),
  "CogsGuard batch, dense, classic": batch("cogsguard", { rules: "classic" }, 256, 1000, 5),
  "CogsGuard batch, tokens, standard": batch("cogsguard", { observation: "tokens" }, 256, 1000, 5),
  "CogsGuard batch, tokens, classic": batch("cogsguard", { observation: "tokens", rules: "classic" }, 256, 1000, 5),
  "Empire batch, against medium": batch("empire", { difficulty: "medium" }, 256, 1000, 13),
};

/** Plays a round for each line that it reads, and answers with the seconds that it took. */
async function serve(dist: string, name: string, clock: string): Promise<void> {
  const round = (CASES[name] ?? LARGE_BATCHES[name])(await import(pathToFileURL(resolve(dist, "index.js")).href));
  const now = (): number => (clock === "wall" ? performance.now() / 1e3 : sum(Object.values(process.cpuUsage())) / 1e6);
  for await (const _ of createInterface(process.stdin)) {
    const start = now();
    await round();
    console.log(now() - start);
  }
}

const self = fileURLToPath(import.meta.url);

/** The command that serves one case on one build. */
export function serverOf(dist: string, name: string, clock: "wall" | "processor"): Server {
  return { command: [process.execPath, ...process.execArgv, self, dist, name, clock] };
}

if (process.argv[1] === self) await serve(process.argv[2], process.argv[3], process.argv[4]);
