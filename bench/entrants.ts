// Times an episode of each kind of entrant in its sandbox, on one worker: a single step, which is nearly all start, and
// a whole game. The processor time is the whole machine's, since a killed sandbox reports none, so keep that idle.
// Usage: npm run bench:entrants [-- EPISODES]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { findPython, NO_PYTHON, prepareVenv } from "../scripts/python-venv.js";
import { sum } from "../src/core/lists.js";
import { alone } from "../src/evaluate/seating.js";
import { entrantSpec } from "../src/node/policies/entrants/settings.js";
import { startEngine, writeEntrant } from "../src/node/policies/entrants/testing/engine.js";

const EPISODES = Number(process.argv[2] ?? 20);
const FILES: Record<string, string | Uint8Array> = {
  "idle.js": "export const act = () => [0];",
  "idle-program": `#!/bin/sh\nexec sed -un 's/^{"type":"step".*/[0]/p'`,
  "idle.py": readFileSync("bench/policies/idle.py"),
  "starter.ts": readFileSync("starters/empire/policy.ts"),
  "starter.py": readFileSync("starters/empire/policy.py"),
  "trained.json": readFileSync("src/games/empire/training/trained.json"),
};

if (!process.env.MARCHLAND_PYTHON) {
  const python = findPython();
  if (python === undefined) throw new Error(NO_PYTHON);
  process.env.MARCHLAND_PYTHON = prepareVenv(python, ".venv-test", "dev");
}

function busyMs(): number {
  return sum(cpus().map(({ times }) => times.user + times.nice + times.sys + times.irq));
}

const folder = mkdtempSync(join(tmpdir(), "marchland-bench-"));
const byId = Object.fromEntries(
  Object.entries(FILES).map(([name, text]) => [name, writeEntrant(join(folder, name), `./${name}`, { [name]: text })]),
);
for (const config of [{ maxSteps: 1 }, {}]) {
  const engine = startEngine("empire", config, { byId });
  for (const name of Object.keys(byId)) {
    async function play(seed: number): Promise<number> {
      const { result, fault } = await engine.play({ seed, lineup: alone(entrantSpec(name), 1) });
      if (fault) throw new Error(`${name}: ${fault.reason}`);
      return result.steps;
    }
    // The first episode compiles it.
    await play(0);
    const [clock, busy] = [performance.now(), busyMs()];
    let steps = 0;
    for (let seed = 1; seed <= EPISODES; seed++) steps += await play(seed);
    const each = (total: number): string => (total / EPISODES).toFixed(0).padStart(5);
    const times = `${each(performance.now() - clock)} ms by the clock, ${each(busyMs() - busy)} ms of processor`;
    console.log(`${name.padEnd(13)} ${each(steps)} step(s): ${times}`);
  }
  await engine.close();
}
rmSync(folder, { recursive: true });
