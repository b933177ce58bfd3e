// Lints, type-checks and tests the Python package. --slow runs the tests that start many processes instead, and --heavy
// those that need torch, Ray or an install.
// Usage: npm run test:python [-- PYTEST OPTIONS], npm run test:heavy [-- PYTEST OPTIONS | --install-only]
// Without options, test:heavy also runs test:original and test:model, which have environments of their own.
import { spawn } from "node:child_process";
import { findPython, IS_INSTALL_ONLY, NO_PYTHON, prepareVenv, run } from "./python-venv.js";

const SELECTIONS = {
  quick: ["-m", "not heavy and not slow", "--numprocesses=2"],
  "--slow": ["-m", "slow", "--numprocesses=2"],
  // The tests that start Ray are one group, so that only one Ray runs at a time.
  "--heavy": ["-m", "heavy", "--numprocesses=2", "--dist=loadgroup"],
};
const mode = (["--slow", "--heavy"] as const).find((flag) => flag === process.argv[2]) ?? "quick";
const isHeavy = mode === "--heavy";
const pytest = ["pytest", ...SELECTIONS[mode], ...process.argv.slice(mode === "quick" ? 2 : 3)];
const linted = [".", "../starters", "../bench/policies"];
const checks =
  mode !== "quick" ? [] : [["ruff", "check", ...linted], ["ruff", "format", "--check", ...linted], ["mypy"]];

// With networks this small, more threads only get in each other's way.
process.env.OMP_NUM_THREADS ??= "1";
// Ray gives its workers a low priority, at which the other tests would starve them.
process.env.RAY_worker_niceness ??= "0";

const python = findPython();
if (python === undefined) {
  const mustRun = isHeavy || process.env.CI;
  console.error(`${mustRun ? "Cannot run" : "Skipped"} the Python tests. ${NO_PYTHON}`);
  process.exit(mustRun ? 1 : 0);
}
const own = isHeavy
  ? prepareVenv(python, ".venv-heavy", "dev,sb3,rllib,train,peers")
  : prepareVenv(python, ".venv-test", "dev");
if (IS_INSTALL_ONLY) process.exit(0);
// Each child Node would read these certificates as it starts, and only a heavy test downloads anything.
if (!isHeavy) delete process.env.NODE_EXTRA_CA_CERTS;
for (const command of [...checks, pytest]) run(own, ["-m", ...command], "python");
// Side by side, since test:original leaves a core idle.
for (const script of isHeavy && process.argv.length === 3 ? ["test:original", "test:model"] : []) {
  spawn("npm", ["run", "-s", script], { stdio: "inherit" }).on("exit", (status) => {
    if (status !== 0) process.exitCode = status ?? 1;
  });
}
