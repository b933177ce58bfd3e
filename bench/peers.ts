// Measures CogsGuard beside the original engine, PufferLib and a C yardstick, in turns, so that a noisy machine slows all
// alike. A peer that does not install is left out, with a word on why.
// Usage: npm run bench:peers [-- --python python3.12 --yardstick bench/limit.c --rounds 5]
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { wholeNumber } from "../src/core/errors.js";
import { median } from "../src/runtime/throughput.js";

const FOLDER = ".venv-peers";
const PYTHON = `${FOLDER}/bin/python`;
const INSTALLED = `${FOLDER}/installed`;
const ORIGINAL = "The original (mettagrid)";
const YARDSTICK = "The C yardstick";
/** The yardstick ran 86 to 101 times as fast as the release whose rules we follow, so this understates our lead. */
const YARDSTICK_TIMES_ORIGINAL = 80;

/** Gives agent-steps a second. */
type Measure = () => number;

const { values: options } = parseArgs({
  options: {
    python: { type: "string", default: "python3.12" },
    yardstick: { type: "string", default: "bench/limit.c" },
    rounds: { type: "string", default: "5" },
  },
});
const roundCount = wholeNumber("--rounds", Number(options.rounds), 1, 1000);

function run(command: string, ...words: string[]): string {
  return execFileSync(command, words, { encoding: "utf8", stdio: "pipe" });
}

function ours(rules: string, observation: string): [string, Measure] {
  const settings = ["--set", `rules=${rules}`, "--set", `observation=${observation}`];
  const command = ["dist/cli/main.js", "bench", "cogsguard", "--seconds", "1.5", "--json", ...settings];
  const measure = (): number => JSON.parse(run(process.execPath, ...command)).results[0].agentStepsPerSecond;
  return [`Marchland, ${rules}, ${observation}`, measure];
}

function inPython(script: string): Measure {
  if (!existsSync(INSTALLED)) {
    console.error(`Installing the peers in ${FOLDER}`);
    run(options.python, "-m", "venv", FOLDER);
    run(PYTHON, "-m", "pip", "install", "--requirement", "python/bench/peers.txt");
    run(PYTHON, "-m", "pip", "install", "--no-deps", "cogames==0.5.4", "mettagrid==0.5.5");
    writeFileSync(INSTALLED, "");
  }
  return () => Number(run(PYTHON, `python/bench/${script}`));
}

function yardstick(): Measure {
  mkdirSync(FOLDER, { recursive: true });
  run("cc", "-O3", "-march=native", options.yardstick, "-o", `${FOLDER}/yardstick`);
  return () => Number(run(`${FOLDER}/yardstick`));
}

function peer(name: string, install: () => Measure): [string, Measure][] {
  try {
    const measure = install();
    measure();
    return [[name, measure]];
  } catch (error) {
    console.error(`${name} is left out, since it did not install or run: ${(error as Error).message}`);
    return [];
  }
}

const sides = [
  ours("classic", "dense"),
  ...peer(YARDSTICK, yardstick),
  ours("classic", "tokens"),
  ...peer(ORIGINAL, () => inPython("original_engine.py")),
  ours("standard", "dense"),
  ours("standard", "tokens"),
  ...peer("PufferLib's Snake", () => inPython("puffer_snake.py")),
];
const rounds = Array.from({ length: roundCount }, () =>
  Object.fromEntries(sides.map(([name, measure]) => [name, measure()])),
);

/** The median and the range over the rounds. */
function spread(digits: number, figure: (round: Record<string, number>) => number): string {
  const figures = rounds.map(figure);
  const [middle, least, most] = [median(figures), Math.min(...figures), Math.max(...figures)];
  return Number.isNaN(middle) ? "" : `${middle.toFixed(digits)} (${least.toFixed(digits)} to ${most.toFixed(digits)})`;
}

const rows = sides.map(([name]) => [
  name,
  {
    "million agent-steps/s": spread(2, (round) => round[name] / 1e6),
    "times the original": spread(1, (round) => round[name] / round[ORIGINAL]),
    "share of the yardstick": spread(2, (round) => round[name] / round[YARDSTICK]),
    "times, by the yardstick": spread(1, (round) => (YARDSTICK_TIMES_ORIGINAL * round[name]) / round[YARDSTICK]),
  },
]);
console.table(Object.fromEntries(rows));
