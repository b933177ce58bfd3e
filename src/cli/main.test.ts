import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";
import { runEpisode } from "../runtime/episode.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const RUN = "run cogsguard --policy random --set maxSteps=120";
const files = scratch();

function marchland(line) {
  return spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd: files.folder, encoding: "utf8" });
}

function output(line) {
  const { status, stdout, stderr } = marchland(line);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

const json = (line) => JSON.parse(output(`${line} --json`));

function expectRefusal(line, message) {
  const { status, stdout, stderr } = marchland(line);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^error: \P{Cc}+\n$/u);
  expect(stderr).toMatch(message);
}

describe("run", () => {
  it("names the file that an unknown policy may have meant", () => {
    files.write("walker.ts", "");
    expectRefusal("run cogsguard --policy walker", /For the file, write walker\.ts/);
  });

  it("plays the library's episode, and prints nothing but JSON even when watched", async () => {
    const expected = await runEpisode({ game: "cogsguard", config: { maxSteps: 120 }, policy: "random", seed: 7 });
    expect(JSON.parse(marchland(`${RUN} --seed 7 --watch --json`).stdout)).toEqual(expected);
  });

  it("prints the last picture and a summary when watched through a pipe", () => {
    const text = output(`${RUN} --watch`);
    expect(text).toMatch(/&.*CogsGuard, seed 0, random: 120 steps\n +Score +0\.\d{3}\n/s);
    expect(text).not.toContain("\u001b");
  });

  it("saves a map that gives the same episode, and a replay that verifies", () => {
    const { hash } = json(`${RUN} --save-map saved.txt --replay saved.json.gz`);
    expect(json(`${RUN} --map saved.txt`).hash).toBe(hash);
    expect(readFileSync(files.path("saved.json.gz")).readUint16BE()).toBe(0x1f8b);
    expect(json("replay saved.json.gz --verify")).toMatchObject({ hash, verified: true });
    expect(output("replay saved.json.gz --watch")).toMatch(/Verified +yes/);
  });

  it("keeps a module's notes in the replay", () => {
    files.write("noting.js", `export default () => ({ act: () => [0], notes: () => [{ text: "waiting" }] });`);
    output("run empire --policy noting.js --set maxSteps=5 --replay noted.json");
    const { notes } = JSON.parse(readFileSync(files.path("noted.json"), "utf8"));
    expect(notes).toEqual([{ step: 0, agent: 0, note: { text: "waiting" } }]);
  });

  it("prints the steps before a policy failed as JSON, with the error and its line", () => {
    files.write("my(failing).ts", "let left: number = 3;\n\nexport const act = () => (left-- > 0 ? [0] : gone);");
    const { status, stdout } = marchland("run empire --policy my(failing).ts --json");
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      steps: 3,
      finished: false,
      error: expect.stringMatching(/at step 3 .*gone is not defined \(my\(failing\)\.ts, line 3\)$/),
    });
  });

  it("writes nothing if any output exists, unless forced", () => {
    const path = files.write("kept.json", "mine");
    expectRefusal(`${RUN} --save-map unwritten.txt --replay kept.json`, /kept.json: .*--force/);
    expect([readFileSync(path, "utf8"), existsSync(files.path("unwritten.txt"))]).toEqual(["mine", false]);
    output(`${RUN} --replay kept.json --force`);
    expect(JSON.parse(readFileSync(path, "utf8")).steps).toBe(120);
  });
});

describe("replay", () => {
  it("names the steps between which a changed replay differs", async () => {
    const { replay } = await runEpisode({
      game: "cogsguard",
      config: { maxSteps: 120 },
      policy: "random",
      record: true,
    });
    files.write("changed.json", JSON.stringify({ ...replay, actions: replay.actions.replaceAll("1", "2") }));
    expectRefusal("replay changed.json --verify", /changed.json: .*between steps 0 and 100/);
    expectRefusal("replay changed.json", /changed.json: .*between steps 0 and 100/);
  });
});

describe("describe", () => {
  it("lists the games, and one game's facts", () => {
    expect(json("describe").games.map(({ name }) => name)).toContain("cogsguard");
    expect(output("describe CogsGuard --set rules=classic")).toMatch(/random.*north.*Observation.*strikeEvery=300/s);
  });

  it("prints only the sections that are named", () => {
    const headings = output("describe empire --only Observation,actions").match(/^\w+/gm);
    expect(headings).toEqual(["Empire", "Observation", "Actions"]);
    expectRefusal("describe empire --only action", /Did you mean "actions"/);
  });

  it("takes a group or a list with all its lines commented out as left out", () => {
    files.write("empty.yaml", "clips:\n  # seeds: 2\nrewards:\n  # - credit\n");
    expect(json("describe cogsguard --config empty.yaml")).toEqual(json("describe cogsguard"));
  });

  it("shows --set laid over the file, however each spells a key", () => {
    files.write("base.yaml", "Max_Steps: 5\nagents: 3\nclips: {seeds: 2, reach: 4}\n");
    const { agentCount, config } = json(
      "describe cogsguard --set maxSteps=9 --config base.yaml --set clips.reach=6 --set rewards=[credit]",
    );
    expect(agentCount).toBe(3);
    const values = Object.fromEntries(config.map(({ key, value }) => [key, value]));
    expect(values).toMatchObject({ maxSteps: 9, "clips.seeds": 2, "clips.reach": 6, rewards: ["credit"] });
  });
});

describe("the command line", () => {
  files.write("bad.yaml", "agents: 99\n");
  files.write("bad.txt", "@&.\n.?.\n");

  it.each([
    ["rnu", /Did you mean run/],
    ["run cogsgard", /Did you mean "cogsguard"/],
    [`${RUN} --sead 1`, /Did you mean --se/],
    [`${RUN} --seed -1`, /seed must be a whole number from 0 to 4294967295/],
    [`${RUN} --set clips.reech=1`, /--set: .*Did you mean "reach"/],
    ["run empire --set agents=0 --policy hard", /no agents/],
    [`${RUN} --set agents`, /key=value/],
    [`${RUN} --set map=mine.txt`, /give it with --map/],
    [`${RUN} --config bad.yaml`, /bad.yaml: .*"agents"/],
    [`${RUN} --map bad.txt`, /bad.txt: .*line 2, column 2/],
    [`${RUN} --replay same --save-map ./same`, /same file/],
    ["replay \u001b[2Jabsent", /absent: There is no such file/],
  ])("refuses %j with one message", expectRefusal);

  it("gives its version", () => expect(output("--version")).toMatch(/^\d+\.\d+\.\d+\n$/));

  it("loads no game and no library but its parser for --help, which keeps it quick", () => {
    const folder = files.path("coverage");
    spawnSync(process.execPath, [MAIN, "--help"], { env: { NODE_V8_COVERAGE: folder } });
    const { result } = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
    const loaded = result.map(({ url }) => url).filter((url) => url.startsWith("file:"));
    // The parser is 70 kB, and any other library or either game is more than 100.
    expect(loaded.reduce((bytes, url) => bytes + readFileSync(new URL(url)).length, 0)).toBeLessThan(100_000);
  });

  it("is quiet when its reader has left", async () => {
    const child = spawn(process.execPath, [MAIN, "describe", "cogsguard"]);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: [] });
  });
});
