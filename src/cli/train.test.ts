import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { describe, expect, it, vi } from "vitest";
import { RunFolder } from "../node/files/run-folder.js";
import { runEpisode } from "../node/index.js";
import { scratch } from "../node/testing/scratch.js";
import { limitsOf, newPlan, openStoredRun } from "./train-plan.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const TINY = "--set maxSteps=30 --tune validationSeeds=2 --tune validateEvery=2";
const NEAT = `train empire ${TINY} --tune population=12 --tune elites=2 --tune heats=2`;
const PPO = `train cogsguard ${TINY} --tune hidden=8 --tune samples=600 --tune minibatch=300 --tune shards=2`;
const EMPIRE_PPO = `train empire --algo ppo ${TINY} --tune hidden=8 --tune samples=30`;
const EVENTS = expect.stringMatching(/^events\.out\.tfevents\./);
const files = scratch();

function start(command, words) {
  const child = spawn(command, words, { cwd: files.folder });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: ended.then(([stdout, stderr, [status]]) => ({ status, stdout, stderr })) };
}

const launch = (line) => start(process.execPath, [MAIN, ...line.split(" ")]);
const marchland = (line) => launch(line).ended;

async function json(line) {
  const { status, stdout, stderr } = await marchland(`${line} --json`);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const read = (name) => readFileSync(files.path(name), "utf8");
const rowsOf = (run) => read(`${run}/metrics.jsonl`).split("\n").slice(0, -1);
const timelessMetrics = (run) => rowsOf(run).map((row) => ({ ...JSON.parse(row), seconds: 0 }));
const roundsOf = (run) => timelessMetrics(run).map(({ round }) => round);
const savedRound = (run) => JSON.parse(read(`${run}/checkpoint.json`)).round;
const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);
const refusal = (message) => expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) });

function reachesRound(run, round) {
  return vi.waitFor(() => expect(rowsOf(run).length).toBeGreaterThanOrEqual(round), { timeout: 60_000, interval: 5 });
}

let copies = 0;
function copyOfFixture(algorithm, version = 1) {
  const run = `copy-${copies++}`;
  cpSync(new URL(`fixtures/run-v${version}-${algorithm}`, import.meta.url), files.path(run), { recursive: true });
  return run;
}

function edit(name, change) {
  const data = JSON.parse(read(name));
  change(data);
  files.write(name, JSON.stringify(data));
}

it("suggests commands that play a short run's latest policy, with no key that follows from another", async () => {
  const line = `${NEAT} --generations 2 --tune validateEvery=3 --workers 1 --out short --set difficulty=hard`;
  const { stdout } = await marchland(line);
  expect(stdout).toContain("eval empire --policy short/checkpoint.json --set difficulty=hard --set maxSteps=30\n");
});

describe("train", () => {
  it.each([
    ["neat", NEAT, "--generations", []],
    ["ppo", `${PPO} --imitate smart --tune imitation=7`, "--updates", ["best.onnx"]],
  ])("%s: ten rounds equal five and five more, at another worker count", async (name, line, count, extras) => {
    const [whole] = await Promise.all([
      json(`${line} ${count} 10 --workers 1 --out ${name}`),
      json(`${line} ${count} 5 --workers 2 --out halves-${name}`),
    ]);
    const resumed = await json(`train --resume halves-${name} ${count} 5 --workers 1`);
    expect(whole).toMatchObject({
      algorithm: name,
      ending: "rounds",
      rounds: 10,
      baselines: { random: expect.any(Number) },
    });
    expect(resumed).toMatchObject({ rounds: 10, totalSteps: whole.totalSteps, best: whole.best });
    const exact = ["best.json", ...extras, "checkpoint.json", "config.json"];
    expect(readdirSync(files.path(name)).sort()).toEqual([...exact, EVENTS, "metrics.jsonl", "report.html"]);
    for (const file of exact) expect(read(`halves-${name}/${file}`) === read(`${name}/${file}`), file).toBe(true);
    expect(timelessMetrics(`halves-${name}`)).toEqual(timelessMetrics(name));
    const validated = timelessMetrics(name).filter(({ validation }) => validation);
    expect(validated.map(({ round }) => round)).toEqual([1, 2, 4, 6, 8, 10]);
    expect(whole.best.score).toBe(Math.max(...validated.map(({ validation }) => validation.score)));
  });

  it("saves at Ctrl-C, keeps a second run out, and resumes after a kill", async () => {
    const first = launch(`${NEAT} --workers 1 --out stopped --json`);
    await reachesRound("stopped", 3);
    expect(() => RunFolder.open(files.path("stopped"))).toThrow(refusal(/Another run is using/));
    const seen = rowsOf("stopped").length;
    first.child.kill("SIGINT");
    const { status, stdout } = await first.ended;
    const { ending, rounds } = JSON.parse(stdout);
    expect([status, ending]).toEqual([130, "interrupted"]);
    expect(rounds).toBeGreaterThanOrEqual(seen);
    expect([savedRound("stopped"), roundsOf("stopped")]).toEqual([rounds, upTo(rounds)]);

    const second = launch("train --resume stopped --workers 1");
    await reachesRound("stopped", rounds + 3);
    second.child.kill("SIGKILL");
    await second.ended;
    const saved = savedRound("stopped");
    // What a kill in the middle of each kind of write leaves.
    appendFileSync(files.path("stopped/metrics.jsonl"), '{"format":"marchland-met');
    files.write("stopped/checkpoint.json.1234567890", "{");
    rmSync(files.path("stopped/best.json"));
    expect(await json("train --resume stopped --generations 1 --workers 1")).toMatchObject({ rounds: saved + 1 });
    expect(roundsOf("stopped")).toEqual(upTo(saved + 1));
    expect(readdirSync(files.path("stopped"))).toHaveLength(6);
  });

  it("ppo: a run that is stopped and then killed ends as one that never was", async () => {
    const first = launch(`${EMPIRE_PPO} --workers 1 --out broken`);
    await reachesRound("broken", 2);
    first.child.kill("SIGTERM");
    expect((await first.ended).status).toBe(143);
    const stopped = savedRound("broken");
    expect(read("broken/report.html")).toContain(`${stopped} updates`);
    const second = launch("train --resume broken --workers 1");
    await reachesRound("broken", stopped + 2);
    second.child.kill("SIGKILL");
    await second.ended;
    await Promise.all([
      json(`${EMPIRE_PPO} --updates ${savedRound("broken") + 2} --workers 1 --out unbroken`),
      json("train --resume broken --updates 2 --workers 1"),
    ]);
    expect(read("broken/checkpoint.json") === read("unbroken/checkpoint.json")).toBe(true);
    expect(timelessMetrics("broken")).toEqual(timelessMetrics("unbroken"));
  });

  it("finishes one round however short its time, in a new default folder", async () => {
    cpSync(files.path(copyOfFixture("neat")), files.path("runs/empire-neat-0"), { recursive: true });
    const summary = await json(`${NEAT} --minutes 0.0001 --workers 1`);
    expect(summary).toMatchObject({ ending: "time", rounds: 1, folder: expect.stringMatching(/empire-neat-0-2$/) });
    expect(savedRound("runs/empire-neat-0")).toBe(3);
  });

  it.skipIf(process.platform === "win32")("keeps its checkpoint when there is no room for the next", async () => {
    const run = copyOfFixture("ppo");
    const before = read(`${run}/checkpoint.json`);
    // A limit on file size stands in for a full disk. Blocks are 512 bytes, and every other file fits.
    const script = `ulimit -f ${Math.floor(before.length / 512) - 1} && exec "$@"`;
    const line = [process.execPath, MAIN, ...`train --resume ${run} --updates 1 --workers 1`.split(" ")];
    const { status, stderr } = await start("sh", ["-c", script, "sh", ...line]).ended;
    expect(stderr).toMatch(/^error: .*checkpoint.json: The file is larger .* update 3 is kept: go on with --resume/);
    expect([status, read(`${run}/checkpoint.json`) === before, roundsOf(run)]).toEqual([1, true, upTo(3)]);
  });

  it("stops at a loss that is not finite", async () => {
    const { status, stderr } = await marchland(
      `${PPO.replace(/hidden=\S+/, "hidden=8,8,8,8")} --tune learningRate=1e9 --tune valueWeight=100 --updates 20 --workers 1 --out wild`,
    );
    expect(stderr).toMatch(/^error: The loss is not finite in update \d+\. [^\n]*\n$/);
    expect(status).toBe(1);
  });

  it("keeps the last whole round and writes the report when a later round fails", async () => {
    files.write(
      "tiring.mjs",
      `let calls = 0;
export default { name: "tiring", about: "", create: () => ({ act() { if (++calls > 75) throw new Error("Tired."); return [0]; } }) };`,
    );
    const flags = "--imitate ./tiring.mjs --updates 9 --workers 1 --out tired";
    const { status, stderr } = await marchland(`${EMPIRE_PPO} ${flags}`);
    expect(stderr).toMatch(
      /^error: The teacher .* failed at step 15 of seed \d+: Tired\. \(tiring\.mjs, line 2\) The checkpoint of update 2 is kept in tired\.\n {2}Error: Tired\.\n +at .*tiring\.mjs:2:\d+\)?\n$/,
    );
    expect([status, RunFolder.open(files.path("tired")).checkpoint.round, roundsOf("tired")]).toEqual([1, 2, upTo(2)]);
    expect(existsSync(files.path("tired/report.html"))).toBe(true);
  });

  it("spares a run from --force if the new one's teacher is of another game", async () => {
    const run = copyOfFixture("ppo");
    const { status, stderr } = await marchland(`${PPO} --imitate ${copyOfFixture("neat")} --out ${run} --force`);
    expect(stderr).toMatch(/--imitate: .*trained for the game "empire", not for cogsguard/);
    expect([status, savedRound(run)]).toEqual([2, 3]);
  });

  it("replaces a run only when forced, and then only its own files", async () => {
    const run = copyOfFixture("ppo");
    const { status, stderr } = await marchland(`${NEAT} --out ${run}`);
    expect([status, savedRound(run)]).toEqual([2, 3]);
    expect(stderr).toMatch(/not empty.*--resume.*--force/);
    files.write(`${run}/notes.txt`, "Mine.");
    RunFolder.create(files.path(run), newPlan("empire", {}), true);
    const names = readdirSync(files.path(run)).filter((name) => !name.endsWith(".lock"));
    expect(names.sort()).toEqual(["config.json", EVENTS, "metrics.jsonl", "notes.txt"]);
  });

  it.each([
    ["empire", { imitate: "hard" }, /neat cannot imitate/],
    ["empire", { algo: "nest" }, /neat/],
    ["empire", { tune: ["populaton=9"] }, /--tune: .*population/],
    ["empire", { set: ["population=9"] }, /--set: "population" .* with --tune/],
    ["empire", { tune: ["max_steps=9"] }, /--tune: "max_steps" .* with --set/],
    ["empire", { tune: ["learningRate=1"] }, /setting of ppo, not of neat/],
    ["cogsguard", { selfPlay: true }, /only one side.*Leave out --self-play/],
    ["cogsguard", { opponent: ["smart"] }, /only one side.*Leave out --opponent/],
    ["empire", { opponent: ["hard", " hard"] }, /"hard" is given twice/],
    ["empire", { updates: 3 }, /counts --generations/],
    ["cogsguard", { updates: 1.5 }, /--updates/],
    [undefined, {}, /Name a game/],
  ])("refuses %s with %j", (game, options, message) => {
    expect(() => limitsOf(newPlan(game, options), options)).toThrow(refusal(message));
  });
});

describe("a stored run", () => {
  const open = (run, game, options) => openStoredRun(game, { resume: files.path(run), ...options });

  it.each([
    [1, "neat", "--generations"],
    [1, "ppo", "--updates"],
    [2, "neat", "--generations"],
    [3, "neat", "--generations"],
    [3, "ppo", "--updates"],
    [4, "ppo", "--updates"],
    [4, "neat", "--generations"],
  ])("of version %i still resumes: %s", async (version, algorithm, count) => {
    const run = copyOfFixture(algorithm, version);
    expect(await json(`train --resume ${run} ${count} 1 --workers 1`)).toMatchObject({ algorithm, rounds: 4 });
    expect(roundsOf(run)).toEqual(upTo(4));
  });

  it.each([
    ["neat", 2, (data) => data.state.nextSpecies++, /checksum/],
    ["neat", 2, (data) => delete data.checksum, /checksum/],
    ["neat", 1, (data) => data.policy.network.nodes[0].bias++, /not those of its trainer's state/],
    ["ppo", 1, (data) => Object.assign(data, { round: 2 }), /damaged|does not agree/],
    ["ppo", 1, (data) => Object.assign(data.state, { steps: 900 }), /900 of the optimiser/],
  ])(
    "of %s, version %i, keeps every file when its checkpoint was edited (%#)",
    async (name, version, change, message) => {
      const run = copyOfFixture(name, version);
      edit(`${run}/checkpoint.json`, change);
      const contents = () => readdirSync(files.path(run)).map((file) => [file, read(`${run}/${file}`)]);
      const before = contents();
      const { status, stderr } = await marchland(`train --resume ${run} --minutes 0.01 --workers 1`);
      expect(stderr).toMatch(message);
      expect([status, contents()]).toEqual([2, before]);
    },
  );

  it("drops the rounds that a kill leaves unsaved, but not those of later checkpoints", () => {
    const run = copyOfFixture("neat");
    const last = JSON.parse(rowsOf(run).at(-1));
    const add = (more, seconds) => {
      const line = { ...last, round: 3 + more, seconds, totalSteps: last.totalSteps + more * last.steps };
      appendFileSync(files.path(`${run}/metrics.jsonl`), `${JSON.stringify(line)}\n`);
    };
    add(1, 10);
    add(2, 20);
    expect(open(run).metrics).toHaveLength(3);
    add(3, 21);
    expect(() => open(run)).toThrow(refusal(/go on to round 6/));
  });

  it("sets full metrics aside, and opens without them", () => {
    const run = copyOfFixture("neat");
    const folder = open(run);
    expect(folder.archiveFullMetrics()).toBeUndefined();
    truncateSync(folder.pathOf("metrics"), 120_000_000);
    expect(folder.archiveFullMetrics()).toMatch(/metrics-to-3.jsonl$/);
    expect(open(run).metrics).toMatchObject([{ round: 3 }]);
  });

  it("gives TensorBoard each round once, with those that were set aside", () => {
    const run = copyOfFixture("neat");
    const points = () => {
      const folder = open(run);
      folder.mend();
      return readFileSync(folder.events.path, "latin1").match(/progress\/round/g).length;
    };
    expect(points()).toBe(3);
    const rows = rowsOf(run).map((row) => `${row}\n`);
    files.write(`${run}/metrics-to-2.jsonl`, rows[0] + rows[1]);
    files.write(`${run}/metrics-to-3.jsonl`, rows[1] + rows[2]);
    files.write(`${run}/metrics.jsonl`, rows[2]);
    expect(points()).toBe(3);
    const names = () => readdirSync(files.path(run)).filter((name) => name.includes("tfevents"));
    files.write(`${run}/${names()[0]}`, "Damaged.");
    expect([points(), names().length]).toEqual([3, 1]);
  });

  it("tells of rounds that are not validated yet", async () => {
    const run = copyOfFixture("neat");
    const { stdout } = await marchland(`train --resume ${run} --generations 0 --workers 1`);
    expect(stdout).toMatch(/Latest +generation 3, not validated yet: --policy \S+checkpoint.json/);
  });

  it("opens as Windows saves it", () => {
    const run = copyOfFixture("neat", 2);
    const { plan, checkpoint, metrics } = open(run);
    for (const name of ["config.json", "metrics.jsonl", "checkpoint.json"]) {
      files.write(`${run}/${name}`, `\uFEFF${read(`${run}/${name}`).replaceAll("\n", " \r\n\r\n")}`);
    }
    expect(open(run)).toMatchObject({ plan, checkpoint, metrics });
  });

  it.each([
    ["cogsguard", {}, /game is "empire", not "cogsguard"/],
    ["empire", { algo: "neat" }, /algorithm is "ppo", not "neat"/],
    ["empire", { seed: 5 }, /seed is 0, not 5/],
    ["empire", { set: ["maxSteps=31"] }, /config.maxSteps is 30, not 31/],
    [undefined, { resume: "empire" }, /train empire --resume/],
    ["empire", { selfPlay: true }, /selfPlay is none, not true/],
    ["empire", { force: true }, /Give one of them/],
  ])("does not resume as %s with %j", (game, options, message) => {
    expect(() => open(copyOfFixture("ppo"), game, options)).toThrow(refusal(message));
  });

  it.each([
    ["checkpoint.json", (data) => data.policy.inputs++, /another observation/],
    ["checkpoint.json", (data) => Object.assign(data.policy, { game: "cogsguard" }), /for the game "cogsguard"/],
    ["checkpoint.json", (data) => Object.assign(data, { version: 99 }), /Update Marchland/],
    ["checkpoint.json", (data) => delete data.state.genomes, /damaged/],
    ["checkpoint.json", (data) => data.round--, /steps at round 2, and the metrics have/],
    ["checkpoint.json", (data) => data.round++, /metrics end at round 3/],
    ["checkpoint.json", (data) => data.totalSteps++, /steps at round 3/],
    ["checkpoint.json", (data) => Object.assign(data.best, { round: 4 }), /best policy is of round 4/],
    ["checkpoint.json", (data) => Object.assign(data.best, { round: 3 }), /do not validate/],
    ["checkpoint.json", (data) => Object.assign(data.best, { score: 0.987 }), /best score/],
    ["config.json", (data) => delete data.game, /config.json: .*"game".*delete it/],
    ["config.json", (data) => data.seed++, /another run.*seed is 0, not 1/],
  ])("is refused with a changed %s (%#)", (name, change, message) => {
    const run = copyOfFixture("neat");
    edit(`${run}/${name}`, change);
    expect(() => open(run)).toThrow(refusal(message));
  });
});

describe("a trained policy", () => {
  const play = async (spec, game = "empire", config = {}) =>
    (await runEpisode({ game, config: { maxSteps: 60, ...config }, policy: files.path(spec), seed: 3 })).hash;

  it.each(["neat", "ppo"])("of version 1 plays from its folder, its file and its checkpoint: %s", async (algorithm) => {
    const run = copyOfFixture(algorithm);
    expect(await play(run)).toBe(await play(`${run}/best.json`));
    files.write("latest.json", JSON.stringify(JSON.parse(read(`${run}/checkpoint.json`)).policy));
    expect(await play(`${run}/checkpoint.json`)).toBe(await play("latest.json"));
    expect(await play(`${run}?temperature=0`)).not.toBe(await play(`${run}?temperature=100`));
    await expect(play(run, "cogsguard")).rejects.toThrow(/trained for the game "empire", not for cogsguard/);
  });

  it("plays the same as ONNX, with or without an encoding", async () => {
    const raw = copyOfFixture("ppo");
    expect(await play(`${raw}/best.onnx`)).toBe(await play(raw));
    await json(`${PPO} --updates 1 --workers 1 --out encoded`);
    expect(await play("encoded/best.onnx", "cogsguard")).toBe(await play("encoded", "cogsguard"));
    await expect(play("encoded/best.onnx")).rejects.toThrow(/trained for the game "cogsguard"/);
  });

  it("refuses another observation than it was trained on", async () => {
    await expect(play(copyOfFixture("ppo"), "empire", { observation: "board" })).rejects.toThrow(/another observation/);
  });

  it("works in run, eval and --imitate, by its folder's bare name", async () => {
    const run = copyOfFixture("neat");
    const [single, evaluation, pupil] = await Promise.all([
      json(`run empire --policy ${run} --seed 3 --set maxSteps=60`),
      json(`eval empire --policy ${run} --seeds 3 --set maxSteps=60`),
      json(`${EMPIRE_PPO} --imitate ${run} --updates 1 --workers 1`),
    ]);
    const hash = await play(run);
    expect([single.hash, evaluation.episodes[0].hash]).toEqual([hash, hash]);
    expect(timelessMetrics(pupil.folder)[0].stage).toBe("imitation");
  });
});
