// Tests the original's maps and policies here, against installed releases of cogames and mettagrid.
// Usage: npm run test:original [-- COGAMES_RELEASE... | --install-only]
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { IS_INSTALL_ONLY, prepareVenv, run } from "./python-venv.js";

const FOLDER = ".venv-original";
/** One with the maps' early names, the first whose engine is on PyPI, and the last that holds the game. */
const RELEASES = ["0.3.64", "0.5.4", "0.25.7"];
/** What the releases import. Their own lists of dependencies bring gigabytes. */
const NEEDS = ["boto3", "importnb", "pydantic", "pytest", "pytest-timeout", "pyyaml", "scipy"];
/** mettagrid imports torch to step any stateful policy, but uses only this of it. */
const TORCH_STAND_IN = "from contextlib import nullcontext as no_grad\n";
/** importnb brings a plugin that pytest refuses, and the one test that is left out needs the real torch. */
const PYTEST_OPTIONS = [
  "--disable-plugin-autoload",
  "-p",
  "pytest_timeout",
  "-k",
  "not torch",
  "src/marchland/_mettagrid",
];

/** Most releases run on no other. The variable lets pyenv find it. */
function findPython312(): string | undefined {
  const env = { ...process.env, PYENV_VERSION: "3.12" };
  const { status, stdout } = spawnSync("python3.12", ["-c", "import ensurepip, sys; print(sys.executable)"], { env });
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** Gives a folder with this release of cogames, and the mettagrid that it asks for if PyPI has that. */
function install(python: string, release: string): string {
  const folder = resolve(FOLDER, "releases", release);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  const pip = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--upgrade", "--target", draft];
  run(python, [...pip, `cogames==${release}`]);
  const metadata = readFileSync(join(draft, `cogames-${release}.dist-info/METADATA`), "utf8");
  const engine = /^Requires-Dist: (mettagrid==0\.(\d+)\.[\d.]+)/m.exec(metadata);
  if (engine !== null && Number(engine[2]) >= 5) run(python, [...pip, engine[1]]);
  writeFileSync(join(draft, "torch.py"), TORCH_STAND_IN);
  renameSync(draft, folder);
  return folder;
}

const python = findPython312();
if (python === undefined) {
  console.error(`${process.env.CI ? "Cannot run" : "Skipped"} the tests against the original. Put python3.12 on PATH.`);
  process.exit(process.env.CI ? 1 : 0);
}
process.env.PIP_DISABLE_PIP_VERSION_CHECK = "1";
// Python then compiles only the few modules that are imported, and each of those once.
delete process.env.PYTHONDONTWRITEBYTECODE;
const own = prepareVenv(python, FOLDER, "", ["--no-compile", ...NEEDS]);
const named = process.argv.slice(2).filter((word) => word !== "--install-only");
for (const release of named.length > 0 ? named : RELEASES) {
  console.log(`cogames ${release}`);
  process.env.PYTHONPATH = install(own, release);
  if (!IS_INSTALL_ONLY) run(own, ["-m", "pytest", "--quiet", ...PYTEST_OPTIONS], "python");
}
