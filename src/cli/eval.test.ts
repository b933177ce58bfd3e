import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";
import { runEpisode } from "../runtime/episode.js";
import { failureText } from "../runtime/replay.js";
import { verifyReplay } from "../runtime/replay-playback.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const MAP = fileURLToPath(new URL("../games/cogsguard/fixtures/maps/map-00.txt", import.meta.url));
const SLOW = { timeout: 120_000 };
const files = scratch();

async function marchland(line, onStart = () => {}) {
  const child = spawn(process.execPath, [MAIN, ...line.split(" ")], { cwd: files.folder });
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  onStart(child);
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  return { status, stdout, stderr };
}

const json = async (line) => JSON.parse((await marchland(`${line} --json`)).stdout);
const read = (name) => readFileSync(files.path(name), "utf8");

files.write(
  "faulty.mjs",
  `export const params = { how: "" };
  const faults = {
    throws() { throw new Error("Oh no."); },
    rejects: () => Promise.reject(new Error("Oh no.")),
    nonsense: (agents) => agents.map(() => "north"),
    exits: () => process.exit(0),
    waits: () => new Promise(() => {}),
    spins() { for (;;); },
  };
  export default ({ agents, params }) => {
    let step = 0;
    return { act() {
      if (step++ < 7) return agents.map(() => ({ action: 1, tile: [3, 3] }));
      console.log("About to fail.");
      return faults[params.how](agents);
    } };
  };`,
);

describe("eval", SLOW, () => {
  it("gives the library's hashes, and the same output at any worker count", async () => {
    const line = `eval cogsguard --policy marshal --policy random --seeds 0..2 --map ${MAP} --set maxSteps=150`;
    const evaluation = await json(`${line} --workers 1`);
    expect(await json(`${line} --workers 3 --csv rows.csv --report report.html`)).toEqual(evaluation);
    expect(evaluation.episodes).toHaveLength(6);
    for (const { spec, seed, hash, score } of evaluation.episodes) {
      const config = { maxSteps: 150, map: readFileSync(MAP, "utf8") };
      expect(await runEpisode({ game: "cogsguard", config, policy: spec, seed })).toMatchObject({ hash, score });
      expect(read("rows.csv")).toContain(hash);
    }
    expect(read("report.html")).toContain("marshal: best, seed");
  });

  it("still gives all that version 1 of its JSON held", async () => {
    // Its intervals came from a method that covered too little.
    const stored = JSON.parse(
      readFileSync(new URL("fixtures/evaluation-v1.json", import.meta.url), "utf8"),
      (key, value) =>
        ["low", "high"].includes(key) ? expect.any(Number) : key === "method" ? expect.any(String) : value,
    );
    expect(await json("eval empire --policy hard --policy noop --seeds 0..5")).toMatchObject(stored);
  });

  it("values a policy in another team", async () => {
    const line = "eval cogsguard --policy marshal --team noop --replace 10 --seeds 0,1 --set maxSteps=200";
    const { team, policies } = await json(line);
    expect(team.replacements[0].score).toEqual(policies[0].score);
    expect(team.replacements[0].value.mean).toBeGreaterThan(0);
  });

  it("rates rivals in a round robin", async () => {
    const { roundRobin, policies } = await json("eval empire --round-robin --policy noop --policy hard --seeds 0..2");
    expect(roundRobin.table.flat()).toEqual([null, 0, 1, null]);
    expect(roundRobin.ratings[1].rating.mean).toBeGreaterThan(1700);
    expect(policies.map(({ readsState }) => readsState)).toEqual([false, true]);
  });

  it("survives every kind of failure, and saves replays that verify", async () => {
    const kinds = {
      throws: "error",
      rejects: "error",
      nonsense: "error",
      exits: "crash",
      waits: "timeout",
      spins: "timeout",
    };
    const faulty = Object.keys(kinds).map((how) => `--policy ./faulty.mjs?how=${how}`);
    const line = `eval empire ${faulty.join(" ")} --policy hard --seeds 5 --timeout 1 --workers 2 --json`;
    const { status, stdout, stderr } = await marchland(line);
    const { episodes, policies } = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(stderr.match(/About to fail/g)).toHaveLength(6);
    expect(policies.map(({ failed }) => failed)).toEqual([1, 1, 1, 1, 1, 1, 0]);
    for (const [at, [how, kind]] of Object.entries(kinds).entries()) {
      const { failure, score, hash } = episodes[at];
      expect([failure.kind, score, hash]).toEqual([kind, 0, episodes[0].hash]);
      expect(stderr).toContain(`"./faulty.mjs?how=${how}" failed at step 7 of seed 5`);
      const replay = JSON.parse(read(failure.replay));
      expect(failure.message).toContain(failureText(replay.failure, replay.seed));
      expect(replay.fullActions).toHaveLength(7);
      expect(verifyReplay(replay)).toMatchObject({ steps: 7, hash });
    }
  });

  it("never blames a policy for an error that another left behind", async () => {
    files.write(
      "stray.mjs",
      `export default () => { Promise.reject(new Error("Stray.")); return { act: () => [0] }; };`,
    );
    files.write(
      "timer.mjs",
      `export default () => {
        setInterval(() => { if (globalThis.isLater) throw new Error("Late."); }, 1);
        return { act: () => [0] };
      };`,
    );
    files.write(
      "later.mjs",
      `export default () => {
        globalThis.isLater = true;
        return { act: () => new Promise((resolve) => setTimeout(resolve, 5, [0])) };
      };`,
    );
    const specs = ["./stray.mjs", "noop", "./timer.mjs", "./later.mjs"].map((spec) => `--policy ${spec}`);
    const { policies } = await json(`eval empire ${specs.join(" ")} --seeds 0 --workers 1 --set maxSteps=3`);
    expect(policies.map(({ failed }) => failed)).toEqual([1, 0, 0, 0]);
  });

  it("gives a match to the rival of the policy that fails", async () => {
    const line = "eval empire --round-robin --policy noop --policy ./faulty.mjs?how=nonsense --seeds 0 --workers 1";
    const { policies } = await json(line);
    expect(policies.flatMap(({ score, failed }) => [score.mean, failed])).toEqual([1, 0, 0, 2]);
  });

  it("gives nothing to a policy that fails later than its rival, at any worker count", async () => {
    files.write("first.mjs", `export default () => ({ act() { throw new Error("At once."); } });`);
    const specs = ["./first.mjs", "./faulty.mjs?how=throws", "./faulty.mjs?how=exits", "noop"];
    const line = `eval empire --round-robin --policy ${specs.join(" --policy ")} --seeds 0,1 --set maxSteps=20`;
    const evaluation = await json(`${line} --workers 1`);
    expect(evaluation.policies.map(({ score, failed }) => [score.mean, failed])).toEqual([
      [0, 12],
      [0, 12],
      [0, 12],
      [1, 0],
    ]);
    expect(evaluation.episodes[0].rivalFailure.message).toContain("failed at step 7 of seed 0: Oh no.");
    expect(await json(`${line} --workers 3`)).toEqual(evaluation);
  });

  it("says in a report's headline that a lineup always failed", async () => {
    files.write(
      "crowded.mjs",
      `export default ({ agents }) => ({ act: () => agents.length < 10 ? null : agents.map(() => 0) });`,
    );
    await marchland(
      "eval cogsguard --policy ./crowded.mjs --team noop --seeds 0,1 --set maxSteps=5 --report team.html",
    );
    expect(read("team.html")).toContain("<b>this lineup failed in 2 of 2 episodes</b>, so there is no value to give.");
  });

  it("keeps the finished episodes after Ctrl-C", async () => {
    files.write(
      "third.mjs",
      `let episodes = 0;
      export default () => {
        if (++episodes === 3) { console.log("Stuck."); for (;;); }
        return { act: () => [0] };
      };`,
    );
    const interrupt = (child) => child.stderr.once("data", () => child.kill("SIGINT"));
    const line = "eval empire --policy easy --policy ./third.mjs --workers 1 --csv cut.csv --json";
    const { status, stdout } = await marchland(line, interrupt);
    expect(status).toBe(130);
    expect(JSON.parse(stdout)).toMatchObject({ interrupted: true, policies: [{ episodes: 2 }, { episodes: 2 }] });
    expect(read("cut.csv").trim().split("\n")).toHaveLength(6);
  });

  it.each([
    ["cogsguard --policy noop --policy marshl --workers 1", /marshal/],
    ["cogsguard --round-robin", /one team/],
    ["cogsguard --team noop --replace 11", /--replace must be/],
    ["empire --report faulty.mjs", /--force/],
  ])("refuses %s", async (line, message) => {
    const { status, stdout, stderr } = await marchland(`eval ${line} --csv never.csv`);
    expect([status, stdout, existsSync(files.path("never.csv"))]).toEqual([2, "", false]);
    expect(stderr).toMatch(message);
  });
});

it("run keeps what a watched policy file prints out of its JSON", SLOW, async () => {
  files.write("chatty.mjs", `export default () => ({ act() { console.log("Hello."); return [0]; } });`);
  const result = await json("run empire --policy ./chatty.mjs --set maxSteps=3 --watch");
  expect(result.steps).toBe(3);
  expect(result).not.toHaveProperty("replay");
});

it.each(["--force", "--force --watch"])("run %s survives a policy file that hangs", SLOW, async (options) => {
  const { status, stdout, stderr } = await marchland(
    `run empire --policy ./faulty.mjs?how=spins --timeout 1 --replay hung.json ${options}`,
  );
  expect([status, stdout !== ""]).toEqual([1, options.includes("--watch")]);
  expect(stderr).toMatch(/failed at step 7 of seed 0: It timed out/);
  expect(verifyReplay(JSON.parse(read("hung.json"))).steps).toBe(7);
});
