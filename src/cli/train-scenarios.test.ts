import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { afterEach, expect, it, vi } from "vitest";
import { oneAtATime } from "../core/jobs.js";
import { findGame } from "../games/registry.js";
import { findAlgorithm } from "../learn/algorithms.js";
import { decodeCheckpoint, encodeCheckpoint } from "../learn/run/formats.js";
import { createRunWorker } from "../learn/run/jobs.js";
import { experimentOf } from "../learn/run/plan.js";
import { Run } from "../learn/run/run.js";
import { validationNames } from "../learn/run/validation.js";
import { scratch } from "../node/testing/scratch.js";
import { make } from "../runtime/env.js";
import { newPlan, openStoredRun } from "./train-plan.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const TINY = { ppo: ["samples=200", "hidden=8", "shards=2"], neat: ["population=4", "elites=1", "episodes=6"] };
const files = scratch();
const empire = findGame("empire");

afterEach(() => vi.restoreAllMocks());

function written(name, text) {
  files.write(name, text);
  return files.path(name);
}

function mapFile(name, seed) {
  const env = make(empire, {});
  env.reset(seed);
  return written(name, `\uFEFF${env.mapText().replaceAll("\n", "\r\n")}`);
}

function planOf(algo, options) {
  const tune = ["validationSeeds=3", "validateEvery=2", ...TINY[algo], ...(options.tune ?? [])];
  return newPlan("empire", { algo, set: ["maxSteps=10"], ...options, tune });
}

function startRun(plan, size = 1, checkpoint = undefined) {
  const workers = Array.from({ length: size }, () => oneAtATime(createRunWorker(plan, {})));
  const pool = { size, run: async (worker, job) => structuredClone(await workers[worker](structuredClone(job))) };
  return new Run(plan, findAlgorithm(plan.algorithm), experimentOf(plan), pool, checkpoint);
}

function warningsOf(options) {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  planOf("neat", options);
  return write.mock.calls.map(([text]) => text.replaceAll(files.path("x").slice(0, -1), ""));
}

it("lays each config between --config and --set, with each map, as a run of its own would", () => {
  const config = written("base.yaml", "difficulty: hard\nobservation: board\nmaxSteps: 5");
  const configs = [written("a.yaml", "difficulty: expert\nmaxSteps: 6"), written("b.JSON", "{}")];
  const map = [mapFile("one.map", 1), mapFile("two.map", 2)];
  const plan = planOf("neat", { config, configs, map });
  expect(plan.scenarios.map(({ config }) => [config.difficulty, config.observation, config.maxSteps])).toEqual(
    ["expert", "hard", "expert", "hard"].map((difficulty) => [difficulty, "board", 10]),
  );
  expect(plan.scenarios[3].config).toEqual(planOf("neat", { config, map: [map[1]] }).config);
  expect(validationNames(experimentOf(plan))[3]).toBe(`${map[1]} with ${configs[1]} difficulty=hard`);
});

it.each([
  ["neat", {}],
  ["neat", { selfPlay: true, tune: ['variants=[{},{"maxSteps":7}]'] }],
  ["ppo", {}],
  ["ppo", { selfPlay: true }],
])("%s with %j plays every config, the same at any worker count and across a resume", async (algo, options) => {
  const configs = ["small", "medium"].map((size) => written(`${size}.yaml`, `size: ${size}`));
  const plan = planOf(algo, {
    configs,
    ...options,
    tune: [...(options.tune ?? []), ...(algo === "neat" ? ["heats=1"] : [])],
  });
  const [whole, half] = [startRun(plan), startRun(plan, 2)];
  await Promise.all([whole.advance(), half.advance()]);
  const checkpoint = decodeCheckpoint(encodeCheckpoint(half.checkpoint()));
  const resumed = startRun(checkpoint.plan, 3, checkpoint);
  expect(await resumed.advance()).toEqual(await whole.advance());
  expect(Buffer.compare(...[resumed, whole].map((run) => encodeCheckpoint(run.checkpoint())))).toBe(0);

  const arenas = vi.spyOn(empire, "createArena");
  const unvalidated = startRun(plan, 1, whole.checkpoint());
  expect((await unvalidated.advance()).validation).toBeUndefined();
  expect(new Set(arenas.mock.calls.map(([{ size }]) => size))).toEqual(new Set(["small", "medium"]));
});

it.each(["neat", "ppo"])("%s refuses a config that needs another network", (algo) => {
  const configs = [written("plain.yaml", ""), written("board.yaml", "observation: board")];
  expect(() => startRun(planOf(algo, { configs, tune: ["encoding=raw"] }))).toThrow(
    /board\.yaml: It needs a network with \d+ inputs, and \S+plain\.yaml needs 123\./,
  );
});

it("names the file that is at fault", () => {
  const good = written("good.yaml", "");
  expect(() => planOf("neat", { configs: [good, good] })).toThrow(/good.yaml: This config is given twice/);
  expect(() => planOf("neat", { configs: [good, written("typo.yaml", "sise: large")] })).toThrow(/typo.yaml: .*"size"/);
  expect(() => planOf("neat", { configs: [good, written("all.yaml", "agents: 2")] })).toThrow(/all.yaml: Every seat/);
  expect(() => planOf("neat", { map: Array(1001).fill(good) })).toThrow(/1001 scenarios, over the limit/);
});

it("warns of a config that --set makes the same as another", () => {
  const configs = [written("short.yaml", "maxSteps: 5"), written("long.yaml", "maxSteps: 50")];
  expect(warningsOf({ configs })).toEqual([expect.stringMatching(/long.yaml gives the same config as short.yaml/)]);
});

it("keeps its maps in the run, which resumes without their files and refuses others", () => {
  const map = [mapFile("a.map", 1), mapFile("b.map", 2)];
  const tiny = "--set maxSteps=5 --tune population=4 --tune elites=1 --tune validationSeeds=3 --generations 1";
  const train = (line) =>
    execFileSync(process.execPath, [MAIN, "train", ...`${line} --workers 1`.split(" ")], {
      cwd: files.folder,
      encoding: "utf8",
      stdio: "pipe",
    });
  expect(train(`--map a.map b.map empire --out run ${tiny}`)).toMatch(/2 validation seeds in each of 2 scenarios/);
  rmSync(map[0]);
  expect(JSON.parse(train("--resume run --generations 1 --json"))).toMatchObject({ scenarios: ["a.map", "b.map"] });
  expect(readFileSync(files.path("run/report.html"), "utf8")).toContain("b.map difficulty=hard");

  const resume = (maps) => openStoredRun(undefined, { resume: files.path("run"), map: maps });
  const moved = mapFile("moved.map", 1);
  expect(resume([moved, map[1]]).plan.scenarios).toHaveLength(2);
  expect(() => resume([map[1], moved])).toThrow(/In the scenario a.map, this run's config.map is/);
});
