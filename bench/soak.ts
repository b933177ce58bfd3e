// Plays random actions over random valid configs, and checks the invariants. Exits with 1 if any trial fails.
// Usage: npm run soak [-- GAME... --steps 1e8 --first 0]
import { parseArgs } from "node:util";
import { wholeNumber } from "../src/core/errors.js";
import type { Game } from "../src/core/game.js";
import { MAX_SEED } from "../src/core/random.js";
import { findGame, GAMES } from "../src/games/registry.js";
import { type Tally, Trial } from "./soak/trial.js";

const STEPS_BETWEEN_REPORTS = 10_000_000;
const MOST_FAILURES = 10;

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { steps: { type: "string", default: "1e8" }, first: { type: "string", default: "0" } },
});
const steps = wholeNumber("--steps", Number(options.steps), 1, Number.MAX_SAFE_INTEGER);
const first = wholeNumber("--first", Number(options.first), 0, MAX_SEED);

function reportFailure(game: Game, number: number, trial: Trial | undefined, error: unknown): void {
  const where = trial === undefined ? "while it was set up" : `at step ${trial.env.tick} of seed ${trial.env.seed}`;
  console.error(`${game.name}: trial ${number} failed ${where}.`, error);
  if (trial !== undefined) console.error(`Its config: ${JSON.stringify(trial.config)}`);
  console.error(`To repeat it: npm run soak -- ${game.name} --first ${number} --steps 1\n`);
  process.exitCode = 1;
}

function soak(game: Game): void {
  const total = { steps: 0, agentSteps: 0, episodes: 0, checks: 0, configs: 0, failures: 0 };
  const start = process.cpuUsage();
  const report = (): void => {
    const { user, system } = process.cpuUsage(start);
    const figures = Object.entries({ ...total, cpuSeconds: Math.round((user + system) / 1e6) });
    console.log(`${game.name}: ${figures.map(([name, count]) => `${name} ${count.toLocaleString("en")}`).join("  ")}`);
  };
  for (let nextReport = STEPS_BETWEEN_REPORTS; total.steps < steps && total.failures < MOST_FAILURES; ) {
    if (total.steps >= nextReport) {
      report();
      nextReport += STEPS_BETWEEN_REPORTS;
    }
    const number = first + total.configs++;
    let trial: Trial | undefined;
    try {
      trial = new Trial(game, number);
      trial.play();
    } catch (error) {
      total.failures++;
      reportFailure(game, number, trial, error);
    }
    for (const [name, count] of Object.entries(trial?.tally ?? {})) total[name as keyof Tally] += count;
  }
  report();
}

for (const game of names.length === 0 ? GAMES : names.map(findGame)) soak(game);
