// Runs the package on the oldest and the newest Node of each line that `engines` admits, and on some that it does not.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject, it, type TestContext } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { groupBy } from "../../src/core/lists.js";
import { refusalOf } from "../../src/node/node-version.js";
import { scratch } from "../../src/node/testing/scratch.js";
import { install, ROOT, shell, type Terminal } from "./projects.js";
import { EXAMPLES } from "./readme.js";
import { installNode, nodeReleases } from "./versions.js";

const admitted = (await nodeReleases()).filter((version) => refusalOf(version) === undefined);
const lines = groupBy(admitted, (version) => version.split(".")[0]);
const ENDS_OF_LINES = [...new Set([...lines.values()].flatMap((line) => [line[0], line[line.length - 1]]))];

const files = scratch();
const MARCHLAND = `"${files.path("node_modules/.bin/marchland")}"`;

/** A folder of the project, with the manual's examples in it. */
function folderFor(name: string): string {
  const cwd = files.path(name);
  mkdirSync(cwd);
  for (const script of EXAMPLES) writeFileSync(join(cwd, script.name), script.code);
  return cwd;
}

async function terminalWith(version: string, { onTestFinished }: TestContext): Promise<Terminal> {
  const node = await installNode(version);
  // Each takes over 100 MB.
  onTestFinished(() => rmSync(join(node, ".."), { recursive: true }));
  const terminal = { cwd: folderFor(version), tools: [node] };
  expect(await shell("node --version", terminal)).toBe(`v${version}\n`);
  return terminal;
}

/** Uses each part of Node that Marchland needs, and gives the results that must not depend on its version. */
async function work(terminal: Terminal): Promise<unknown> {
  const marchland = (words: string): Promise<string> => shell(`${MARCHLAND} ${words}`, terminal);
  expect(await marchland("--help")).toContain("Usage: marchland");
  expect(await shell("node example-1.js", terminal)).toMatch(/\d/);
  await marchland("run cogsguard --set maxSteps=200 --replay game.json.gz");
  await marchland("replay game.json.gz --verify");
  expect(await marchland("league empire --check wishes.ts")).toContain("would be admitted");
  const brief = "--workers 2 --tune validationSeeds=2";
  await marchland(`train cogsguard ${brief} --updates 1 --set maxSteps=50`);
  await marchland(`train empire ${brief} --generations 1 --tune population=8 --out run`);
  const players = "--policy saver.ts --policy run";
  return JSON.parse(await marchland(`eval empire ${players} --seeds 0..1 --workers 2 --json`)).episodes;
}

let expected: unknown;

beforeAll(async () => {
  await install(`npm install "${inject("tarball")}"`, { cwd: files.folder });
  expected = await work({ cwd: folderFor("usual") });
  expect(expected).toHaveLength(4);
});

it("starts from the Node that `engines` names", () => {
  expect(`>=${ENDS_OF_LINES[0]}`).toBe(`${manifest.engines.node}.0`);
});

// Side by side, since much of the time goes to downloads.
it.concurrent.for(ENDS_OF_LINES)("gives the same results on Node %s", async (version, context) => {
  expect(await work(await terminalWith(version, context))).toEqual(expected);
});

it.concurrent.for(["16.20.2", "18.20.5", "20.12.2"])("says that Node %s is too old", async (version, context) => {
  const terminal = await terminalWith(version, context);
  expect(await shell(`${MARCHLAND} --help 2>&1; echo $?`, terminal)).toBe(`error: ${refusalOf(version)}\n1\n`);
  await expect(shell("node example-1.js", terminal)).rejects.toThrow(`Error: ${refusalOf(version)}`);
});

// The first takes the command for a script, and neither can parse the bundle.
it.concurrent.for(["10.22.0", "12.22.6"])(
  "says that Node %s can neither run nor build it",
  async (version, context) => {
    const terminal = await terminalWith(version, context);
    expect(await shell(`${MARCHLAND} --help 2>&1; echo $?`, terminal)).toBe(`error: ${refusalOf(version)}\n1\n`);
    const built = await shell(`(${manifest.scripts.build}) 2>&1; echo $?`, { ...terminal, cwd: ROOT });
    expect(built).toMatch(/^error: .* with Node .*\n1\n$/);
  },
);
