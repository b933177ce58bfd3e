// Lints, type-checks and tests the Python package. --slow runs the tests that start many processes instead, and --heavy
// those that need torch, Ray or an install.
// Usage: npm run test:python [-- PYTEST OPTIONS], npm run test:heavy [-- PYTEST OPTIONS]
// Without options, test:heavy also runs test:original, which has an environment of its own.
import { findPython, NO_PYTHON, prepareVenv, run } from "./python-venv.js";

const SELECTIONS = {
  quick: ["-m", "not heavy and not slow", "--numprocesses=2"],
  "--slow": ["-m", "slow", "--numprocesses=2"],
  "--heavy": ["-m", "heavy"],
};
const mode = (["--slow", "--heavy"] as const).find((flag) => flag === process.argv[2]) ?? "quick";
const isHeavy = mode === "--heavy";
const pytest = ["pytest", ...SELECTIONS[mode], ...process.argv.slice(mode === "quick" ? 2 : 3)];
const linted = [".", "../starters", "../bench/policies"];
const checks =
  mode !== "quick" ? [] : [["ruff", "check", ...linted], ["ruff", "format", "--check", ...linted], ["mypy"]];

// With networks this small, more threads only get in each other's way.
process.env.OMP_NUM_THREADS ??= "1";

const python = findPython();
if (python === undefined) {
  const mustRun = isHeavy || process.env.CI;
  console.error(`${mustRun ? "Cannot run" : "Skipped"} the Python tests. ${NO_PYTHON}`);
  process.exit(mustRun ? 1 : 0);
}
const own = isHeavy
  ? prepareVenv(python, ".venv-heavy", "dev,sb3,rllib,train,peers")
  : prepareVenv(python, ".venv-test", "dev");
for (const command of [...checks, pytest]) run(own, ["-m", ...command], "python");
if (isHeavy && process.argv.length === 3) run("npm", ["run", "-s", "test:original"]);
