// Measures large batches and Python beside the first release, five rounds in turn. Exits with 1 if a target is missed.
// It builds that release from git, in out/release.
// Usage: npm run bench:release [-- WORD]
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { findPython, NO_PYTHON, prepareVenv, run } from "../scripts/python-venv.js";
import { median } from "../src/runtime/throughput.js";
import { LARGE_BATCHES, serverOf } from "./builds/cases.js";
import { inTurns, type Server } from "./builds/turns.js";

const RELEASE = "e49eea9";
const FOLDER = "out/release";
const ROUNDS = 5;
/** In a round of a batch. */
const ENV_STEPS = 256 * 1000;

interface Row {
  readonly name: string;
  readonly target: number;
  readonly envSteps: number;
  /** The release's, then this build's. */
  readonly servers: readonly Server[];
}

function buildRelease(): void {
  if (existsSync(join(FOLDER, "python/src/marchland/_engine/dist/web/index.html"))) return;
  mkdirSync(FOLDER, { recursive: true });
  run("git", ["archive", `--output=${FOLDER}.tar`, RELEASE]);
  run("tar", ["-xf", `${FOLDER}.tar`, "-C", FOLDER]);
  run("npm", ["ci", "--no-audit", "--silent"], FOLDER);
  run("npm", ["run", "-s", "build:python"], FOLDER);
}

function nodeRow(name: string): Row {
  const target = name.includes("Empire") ? 2.5 : name.includes("tokens") ? 1.4 : 1.5;
  const servers = [join(FOLDER, "dist"), "dist"].map((dist) => serverOf(dist, name, "wall"));
  return { name, target, envSteps: ENV_STEPS, servers };
}

/** The release has no workers, so it steps its batch on one core. */
function pythonRow(python: string, name: string, work: string, target: number, envSteps = ENV_STEPS): Row {
  const servers = [FOLDER, "."].map((folder, at) => ({
    command: [python, "python/bench/rounds.py", work, String(1 + at)],
    env: { PYTHONPATH: resolve(folder, "python/src") },
  }));
  return { name, target, envSteps, servers };
}

const found = findPython();
if (found === undefined) throw new Error(NO_PYTHON);
const python = prepareVenv(found, ".venv-test", "dev");
buildRelease();
const rows = [
  ...Object.keys(LARGE_BATCHES).map(nodeRow),
  pythonRow(python, "Python make_batch, CogsGuard, workers=2", "cogsguard", 2.5),
  pythonRow(python, "Python make_batch, Empire, workers=2", "empire", 4),
  pythonRow(python, "Python gymnasium.make, Empire", "gymnasium", 2, 10_000),
];

console.log(`Env-steps a second, and times the release: the median of ${ROUNDS} rounds, and their range`);
for (const { name, target, envSteps, servers } of rows.filter((row) => row.name.includes(process.argv[2] ?? ""))) {
  const times = await inTurns(servers, ROUNDS, 1);
  const rates = [0, 1].map((at) => Math.round(envSteps / median(times.map((round) => round[at]))));
  const ratios = times.map(([theirs, ours]) => theirs / ours);
  const [ratio, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((each) =>
    each.toFixed(2),
  );
  const isMet = median(ratios) >= target;
  const [before, now] = rates.map((rate) => rate.toLocaleString("en").padStart(9));
  console.log(
    `${name.padEnd(40)}${before} ->${now}  ${ratio} (${least} to ${most}), target ${target}${isMet ? "" : " MISSED"}`,
  );
  if (!isMet) process.exitCode = 1;
}
