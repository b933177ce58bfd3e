import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { describe, expect, it, vi } from "vitest";
import { decodeReplay } from "../node/files/replay-file.js";
import { scratch } from "../node/testing/scratch.js";
import { verifyReplay } from "../runtime/replay-playback.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const TRAIN = "train empire --set maxSteps=30 --tune validationSeeds=2 --tune population=12 --workers 1";
const EVAL = "eval empire --policy noop --set maxSteps=20 --seeds 0..2 --workers 1";
const RUN = "run empire --policy noop --set maxSteps=20";
const ON_LINUX = process.platform === "linux";
const files = scratch();

const read = (name) => readFileSync(files.path(name), "utf8");
const until = (check) => vi.waitFor(() => expect(check()).toBe(true), { timeout: 60_000, interval: 10 });

function start(line, env = {}) {
  return spawn(process.execPath, [MAIN, ...line.split(" ")], { cwd: files.folder, env: { ...process.env, ...env } });
}

/** `rest` is the shell's part of the line. */
function inShell(line, rest, before = "") {
  const script = `${before} "$0" "$1" ${line} ${rest}`;
  return spawnSync("sh", ["-c", script, process.execPath, MAIN], { cwd: files.folder, encoding: "utf8" });
}

/** Sends a signal again and again, as an impatient user does, and gives the status that a shell would show. */
async function stopWith(child, signal, status) {
  const ended = once(child, "close");
  child.kill(signal);
  const again = setInterval(() => child.kill(signal), 100);
  const [stdout, [code, killer]] = await Promise.all([text(child.stdout), ended]);
  clearInterval(again);
  expect(code ?? killer).toBeOneOf([status, signal]);
  return stdout;
}

function stepsOfReplay(name) {
  return verifyReplay(decodeReplay(readFileSync(files.path(name)))).steps;
}

files.write(
  "sticks.mjs",
  `export const params = { after: 0 };
  let steps = 0;
  export default ({ params }) => ({
    act() {
      if (steps++ < params.after) return [0];
      console.log("Stuck.");
      for (;;);
    },
  });`,
);

describe("closed pipes", () => {
  it.each([
    [`${EVAL} --json --report piped.html --csv piped.csv`, ["piped.html", "piped.csv"]],
    [`${RUN} --watch --replay piped.json --save-map piped.txt`, ["piped.json", "piped.txt"]],
    [`${TRAIN} --generations 2 --out piped --seed 1 --seed 2`, ["piped/report.html", "piped/checkpoint.json"]],
  ])("cost %s no file", async (line, names) => {
    const child = start(line);
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(names.filter((name) => !existsSync(files.path(name)))).toEqual([]);
  });

  it("end a command that has nothing to save", async () => {
    const child = start("play --port 0");
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});

describe.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s", (signal, status) => {
  it("leaves the finished episodes of an evaluation", async () => {
    const outputs = `--csv ${signal}.csv --report ${signal}.html --json`;
    const child = start(`eval empire --policy sticks.mjs?after=45 --set maxSteps=20 --workers 1 ${outputs}`);
    await once(child.stderr, "data");
    expect(JSON.parse(await stopWith(child, signal, status))).toMatchObject({ interrupted: true });
    expect(read(`${signal}.csv`).trim().split("\n")).toHaveLength(3);
    expect(read(`${signal}.html`)).toContain("</html>");
  });

  it("leaves the replay of a policy file up to there, and gives the shell's status", async () => {
    const child = start(`run empire --policy sticks.mjs?after=7 --replay ${signal}.json --save-map ${signal}.txt`);
    await once(child.stderr, "data");
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([status, null]);
    expect([stepsOfReplay(`${signal}.json`), existsSync(files.path(`${signal}.txt`))]).toEqual([7, true]);
  });

  it("leaves a training run with its report and without its lock", async () => {
    const child = start(`${TRAIN} --out ${signal}`);
    await until(() => existsSync(files.path(`${signal}/checkpoint.json`)));
    await stopWith(child, signal, status);
    const events = expect.stringMatching(/tfevents/);
    const names = ["best.json", "checkpoint.json", "config.json", events, "metrics.jsonl", "report.html"];
    expect(readdirSync(files.path(signal)).sort()).toEqual(names);
  });
});

it("stops a built-in policy in the middle of its episode, and saves the replay", async () => {
  const ready = files.write(
    "ready.cjs",
    `process.on("newListener", (name) => name === "SIGHUP" && console.error(""));`,
  );
  const line = "run cogsguard --set maxSteps=100000 --replay cut.json --json";
  const child = start(line, { NODE_OPTIONS: `--require "${ready}"` });
  await once(child.stderr, "data");
  const { steps, finished } = JSON.parse(await stopWith(child, "SIGTERM", 143));
  expect([finished, stepsOfReplay("cut.json")]).toEqual([false, steps]);
});

it.runIf(ON_LINUX)("saves the replay that is watched when the terminal goes away", () => {
  // Node cannot open a terminal by itself.
  const script = `import os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
os.read(terminal, 1)
os.close(terminal)
print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`;
  const words = ["-c", script, process.execPath, MAIN, ..."run empire --watch --replay gone.json".split(" ")];
  const env = { ...process.env, TERM: "xterm" };
  expect(spawnSync("python3", words, { cwd: files.folder, encoding: "utf8", env }).stdout).toBe("129\n");
  expect(stepsOfReplay("gone.json")).toBeLessThan(1500);
});

it("writes the report and prints the results though the CSV file cannot be written", () => {
  files.write(
    "squatter.mjs",
    `import { mkdirSync } from "node:fs";
    export const act = () => (mkdirSync("taken.csv", { recursive: true }), [0]);`,
  );
  const { status, stdout, stderr } = inShell(`${EVAL} --policy squatter.mjs --csv taken.csv --report left.html`, "");
  expect([status, stderr]).toEqual([2, "error: taken.csv: This is a folder. Give the name of a file.\n"]);
  expect(stdout).toMatch(/squatter.*Saved left\.html\.\n$/s);
});

describe.runIf(ON_LINUX)("a full disk", () => {
  it.each([
    "--help",
    "describe",
    "play --port 0",
    `${RUN} --json`,
    `${RUN} --watch --replay full.json`,
    `${EVAL} --csv full.csv`,
    `${TRAIN} --generations 1 --out full`,
  ])("for the output of %s gives one line", (line) => {
    const { status, stderr } = inShell(line, "> /dev/full");
    expect([status, stderr]).toEqual([1, "error: Standard output: The disk is full. Make room on it.\n"]);
  });

  it("does not cut the output short in silence", () => {
    const { status, stderr } = inShell("describe empire --json", "> part.json", "ulimit -f 1;");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Standard output: The file is larger.*\n$/)]);
  });
});

it.runIf(ON_LINUX).each([`${TRAIN} --out /proc/new/run`, `${RUN} --replay /proc/new.json`])(
  "does not say that there is no such file for %s",
  (line) => {
    const { status, stderr } = inShell(line, "");
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: .*(Nothing can be written|denied).*\n$/)]);
  },
);
