// Writes one tiny training run of each algorithm into src/cli/fixtures, in the formats of today.
// When a format's version rises, raise VERSION too: the runs of released versions must stay as they are.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const VERSION = 4;
const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const COMMON = "--set maxSteps=30 --tune validationSeeds=2 --tune validateEvery=2 --workers 1 --force";
const RUNS = {
  neat: "--generations 3 --tune population=4 --tune elites=1 --tune heats=1 --configs small.yaml medium.yaml",
  ppo: "--updates 3 --tune encoding=raw --tune hidden=8 --tune samples=60 --self-play --opponent easy",
};

const cwd = mkdtempSync(join(tmpdir(), "marchland-"));
for (const size of ["small", "medium"]) writeFileSync(join(cwd, `${size}.yaml`), `size: ${size}\n`);
for (const [algorithm, flags] of Object.entries(RUNS)) {
  const folder = fileURLToPath(new URL(`../src/cli/fixtures/run-v${VERSION}-${algorithm}`, import.meta.url));
  execFileSync(
    process.execPath,
    [MAIN, ...`train empire --algo ${algorithm} ${flags} ${COMMON}`.split(" "), "--out", folder],
    { cwd },
  );
  for (const name of readdirSync(folder).filter((each) => /^(report|events)\./.test(each))) rmSync(join(folder, name));
}
rmSync(cwd, { recursive: true });
