// Measures CogsGuard beside a C yardstick, in turns, so that a noisy machine slows both alike.
// Usage: npm run bench:limit [-- YARDSTICK.c]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "../src/runtime/throughput.js";

const ROUNDS = 5;
/** The yardstick ran 86 to 101 times as fast as the original's best case, so this understates our lead. */
const LIMIT_TIMES_ORIGINAL = 80;

function run(command: string, ...options: string[]): string {
  return execFileSync(command, options, { encoding: "utf8" });
}

function ours(rules: string, observation: string): number {
  const settings = ["--set", `rules=${rules}`, "--set", `observation=${observation}`];
  const output = run(
    process.execPath,
    "dist/cli/main.js",
    "bench",
    "cogsguard",
    "--seconds",
    "1.5",
    "--json",
    ...settings,
  );
  return JSON.parse(output).results[0].agentStepsPerSecond;
}

const folder = mkdtempSync(join(tmpdir(), "marchland-"));
try {
  const yardstick = join(folder, "limit");
  run("cc", "-O3", "-march=native", process.argv[2] ?? "bench/limit.c", "-o", yardstick);
  const rows = ["classic", "standard"].flatMap((rules) =>
    ["dense", "tokens"].map((observation) => {
      const rounds = Array.from({ length: ROUNDS }, () => ({
        ours: ours(rules, observation),
        limit: Number(run(yardstick)),
      }));
      const share = median(rounds.map((round) => round.ours / round.limit));
      return {
        rules,
        observation,
        "ours, M/s": Number((median(rounds.map((round) => round.ours)) / 1e6).toFixed(1)),
        "limit, M/s": Number((median(rounds.map((round) => round.limit)) / 1e6).toFixed(1)),
        share: Number(share.toFixed(3)),
        "times the original": Number((share * LIMIT_TIMES_ORIGINAL).toFixed(1)),
      };
    }),
  );
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
