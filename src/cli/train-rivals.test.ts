import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const TINY = "--tune samples=100 --tune hidden=8 --tune validationSeeds=4 --tune validateEvery=2 --workers 1";
const EMPIRE = `train empire --set maxSteps=30 ${TINY}`;
const files = scratch();

function marchland(line, env = process.env) {
  const words = [pathOf("../../dist/cli/main.js"), ...line.split(" ")];
  return spawnSync(process.execPath, words, { cwd: files.folder, env, encoding: "utf8" });
}

function json(line, env = undefined) {
  const { status, stdout, stderr } = marchland(`${line} --json`, env);
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("warning")]);
  return JSON.parse(stdout);
}

it("--self-play learns skills by PPO, resumes, and can then teach them", () => {
  json(`${EMPIRE} --self-play --updates 3 --out selves`);
  const { algorithm, baselines, best, rivals } = json("train --resume selves --updates 1 --workers 1");
  expect([algorithm, baselines, Object.keys(best.exams)]).toEqual(["ppo", {}, ["past selves"]]);
  expect(JSON.parse(readFileSync(files.path("selves/best.json"), "utf8")).encoding).toBe("skills");
  expect(rivals.history.map(({ round }) => round)).toEqual([1, 2, 4]);
  expect(rivals.members.map(({ name }) => name)).toEqual(["update 0", "update 1", "update 2", "update 4"]);
  expect(rivals.table[3][0] + rivals.table[0][3]).toBeCloseTo(1);
  const pupil = `${EMPIRE} --algo ppo --tune control=skills --updates 1 --imitate`;
  expect(json(`${pupil} selves`).rounds).toBe(1);
  expect(marchland(`${pupil} hard`).stderr).toMatch(/^error: --imitate: The teacher "hard" gives plain actions/);
});

it("--opponent takes every kind of spec, and validates against each", () => {
  files.write("idle.ts", "export const act = (): number[] => [0];");
  chmodSync(
    files.write("bot", `#!/bin/sh\nwhile read -r line; do case $line in *'"step"'*) echo [0];; esac; done\n`),
    0o755,
  );
  const run = pathOf("fixtures/run-v1-ppo");
  const specs = ["hard", "idle.ts", "./bot", run, `${run}/best.onnx`];
  const line = `${EMPIRE} --set size=medium --updates 2 --imitate ./bot --opponent ${specs[0]} --opponent ${specs.slice(1).join(" ")}`;
  expect(Object.keys(json(line).best.exams)).toEqual(specs);
});

it.each([
  ['throw new Error("Tired.")', /Tired\./],
  ["for (;;);", /0\.5 s/],
])("an opponent that does `%s` is the one that is blamed", (code, reason) => {
  files.write("tiring.mjs", `let calls = 0; export function act() { if (++calls > 40) ${code}; return [0]; }`);
  const { status, stderr } = marchland(
    `${EMPIRE} --imitate easy --opponent hard tiring.mjs noop --timeout 0.5 --updates 5`,
  );
  expect(stderr).toMatch(/^error: The opponent "tiring.mjs" failed at step \d+ of seed \d+: /);
  expect([status, stderr]).toEqual([1, expect.stringMatching(reason)]);
});

it("refuses an unknown opponent, and warns of what rivals make idle", () => {
  const { status, stderr } = marchland(`${EMPIRE} --opponent hardd --set difficulty=hard --tune presentShare=1`);
  expect(stderr).toMatch(
    /"difficulty" has no effect.*\n.*"presentShare" has no effect.*\nerror: --opponent: .*"hardd"/,
  );
  expect(status).toBe(2);
});

it("plays a user's game of team against team", () => {
  const env = { ...process.env, MARCHLAND_GAMES: pathOf("../node/testing/tug.ts") };
  const { best } = json(`train tug ${TINY} --self-play --opponent strong noop strong+noop --updates 2`, env);
  expect(best.exams).toMatchObject({ strong: 0, noop: 1 });
});
