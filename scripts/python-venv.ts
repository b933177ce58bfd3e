// Virtual environments for the Python package's tests and benchmark.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** Debian ships ensurepip apart, and Windows has no fcntl. */
const IS_FIT = "import ensurepip, fcntl, sys, venv; sys.exit(sys.version_info < (3, 10))";

export const NO_PYTHON =
  "Put Python 3.10 or later, with venv, on PATH or its path in MARCHLAND_PYTHON. On Windows, use WSL.";

export function findPython(): string | undefined {
  const names = process.env.MARCHLAND_PYTHON ? [process.env.MARCHLAND_PYTHON] : ["python3", "python"];
  return names.find((name) => spawnSync(name, ["-c", IS_FIT]).status === 0);
}

/**
 * With this flag, a script of tests makes its environment and stops. It then leaves the bundled engine alone, so it can
 * run beside other tests.
 */
export const IS_INSTALL_ONLY = process.argv.includes("--install-only");

/** Runs a command to its end. If it fails, so does this process. */
export function run(command: string, options: readonly string[], cwd = "."): void {
  const { status, error } = spawnSync(command, options, { cwd, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * The Python of an environment that has this checkout's package, with these extras and a freshly bundled engine.
 * `more` is added to pip's arguments.
 */
export function prepareVenv(python: string, folder: string, extras: string, more: readonly string[] = []): string {
  const own = resolve(folder, "bin/python");
  const stamp = join(folder, "made-from.txt");
  const origin = `${own}\n${python}\n`;
  const recipe = `${origin}${[extras, ...more].join(" ")}\n${readFileSync("python/pyproject.toml", "utf8")}`;
  const madeFrom = existsSync(own) && existsSync(stamp) ? readFileSync(stamp, "utf8") : "";
  if (madeFrom === recipe) {
    if (!IS_INSTALL_ONLY) run("npm", ["run", "-s", "build:python"]);
    return own;
  }
  if (IS_INSTALL_ONLY) process.env.HATCH_BUILD_NO_HOOKS = "true";
  const project = extras === "" ? "./python" : `./python[${extras}]`;
  console.log(`Installing ${project} in ${folder}`);
  if (!madeFrom.startsWith(origin)) run(python, ["-m", "venv", "--clear", folder]);
  run(own, ["-m", "pip", "install", "--quiet", "--editable", project, ...more]);
  writeFileSync(stamp, recipe);
  return own;
}
