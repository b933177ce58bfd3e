import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";
import { decodeReplay } from "../runtime/replay-bytes.js";
import { verifyReplay } from "../runtime/replay-playback.js";
import { makeText } from "../runtime/text/text-env.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const files = scratch();

const wordsOf = (line) => [MAIN, "play", ...line.split(" ")];
const replayAt = (name) => decodeReplay(readFileSync(files.path(name)));

function play(line, input = "") {
  return spawnSync(process.execPath, wordsOf(line), { cwd: files.folder, encoding: "utf8", input });
}

it("plays the text env's game from a file of lines as people save it, and tells of lines left over", async () => {
  const env = makeText("empire", { maxSteps: 90 }, { opponents: "hard" });
  env.reset(5);
  const opening = `${env.rules}\n\n`;
  await env.step("claim always\nbuild granary");
  while (!env.terminated) await env.step("wait");
  const input = `\ufeffclaim always; build granary\r\nhelp\r\nLook\r\n\r\n${"wait\r\n".repeat(40)}`;
  const { status, stdout, stderr } = play(
    "empire --text --seed 5 --set maxSteps=90 --opponents hard --replay a.gz",
    input,
  );
  expect([status, stdout.slice(0, opening.length)]).toEqual([0, opening]);
  for (const part of ["These play no turn", env.observation, env.hash()]) expect(stdout).toContain(part);
  expect(stderr).toMatch(/^warning: The game ended before the input did.*\n$/);
  expect(verifyReplay(replayAt("a.gz"))).toMatchObject({ hash: env.hash(), finished: true });
});

it("saves at quit, keeps standard output for --json, and warns of the browser's options", () => {
  const seats = "--teammates marshal --controlled 0,1";
  const { stdout, stderr } = play(
    `cogsguard --text ${seats} --replay b.json --json --port 1 --no-open`,
    "wait\nquit\nwait\n",
  );
  const { hash, finished, policies } = JSON.parse(stdout);
  expect([finished, ...policies.slice(0, 3)]).toEqual([false, "person in text", "person in text", "marshal"]);
  expect(stderr).toMatch(/--port has no effect.*--no-open has no effect.*> quit/s);
  expect(verifyReplay(replayAt("b.json")).hash).toBe(hash);
  expect(replayAt("b.json").exchanges).toHaveLength(1);
});

it("saves at a signal, even while a policy gives no answer", async () => {
  files.write(
    "stuck.mjs",
    `let calls = 0;
    export default () => ({ act: () => (++calls < 4 ? [0] : new Promise(() => { console.error("stuck"); setInterval(Date, 99); })) });`,
  );
  const words = wordsOf("empire --text --opponents stuck.mjs --replay c.json");
  const child = spawn(process.execPath, words, { cwd: files.folder, stdio: ["pipe", "ignore", "pipe"] });
  child.stdin.write("wait\n");
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(verifyReplay(replayAt("c.json")).steps).toBe(3);
});

it("saves the steps before a policy's failure", () => {
  files.write("frail.mjs", "let calls = 0; export default () => ({ act: () => (++calls < 3 ? [0] : null.oops) });");
  const { status, stderr } = play("empire --text --opponents frail.mjs --replay d.json", "wait\n");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*frail\.mjs/)]);
  expect(replayAt("d.json")).toMatchObject({ steps: 2, failure: { policy: "frail.mjs" } });
});

it.each([
  ["--text", "Name the game"],
  ["empire --replay e.json", "Add --text"],
  ["empire --text --policy hard", "--opponents or --teammates"],
  ["empire --text --replay taken.json", "add --force"],
])("refuses %s before any play", (line, remedy) => {
  files.write("taken.json", "");
  expect(play(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(remedy) });
});
