import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { toMillionths } from "../core/suite.js";
import { EpisodePlayer } from "../evaluate/episode-player.js";
import { teamsIn } from "../evaluate/seating.js";
import { planSuite } from "../evaluate/suites/plan.js";
import { cogsguard } from "../games/cogsguard/index.js";
import { empire } from "../games/empire/index.js";
import pins from "../games/fixtures/suites.json" with { type: "json" };
import { findSuite } from "../games/suites.js";
import { loadLineup } from "../node/policies/policy-loader.js";
import { scratch } from "../node/testing/scratch.js";

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const MAIN = pathOf("../../dist/cli/main.js");
const DISPATCHER = pathOf("../node/workers/cluster/testing/dispatcher.ts");
const files = scratch();

async function marchland(line, onStart = () => {}) {
  const dispatcher = JSON.stringify([process.execPath, "--import", import.meta.resolve("tsx"), DISPATCHER, MAIN]);
  const options = { cwd: files.folder, env: { ...process.env, MARCHLAND_DISPATCHER: dispatcher } };
  const child = spawn(process.execPath, [MAIN, ...line.split(" ")], options);
  const ended = Promise.all([text(child.stdout), once(child, "close")]);
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  onStart(child);
  const [stdout, [status]] = await ended;
  return { status, stdout, stderr };
}

describe.each([
  [cogsguard, "tokens"],
  [empire, "board"],
])("the published baselines", (game, otherFormat) => {
  const suite = findSuite(game, "all-v1");
  const specs = suite.baselines.policies.map(({ spec }) => spec);

  async function firstEpisode(each, spec, config) {
    const { scenarios, tasks } = planSuite({ game, suite: { ...suite, cases: [each] }, policies: [spec], config });
    const player = new EpisodePlayer(game, [scenarios[0].config], ({ spec, size }) => loadLineup(game, spec, size));
    for (const team of teamsIn([tasks[0].lineup])) await player.load(team);
    const episode = player.start(tasks[0]);
    while (!episode.done) episode.step();
    return episode.result();
  }

  // If this fails, read "Changing a suite" in docs/reference/suites.md.
  it(`of ${game.title} play each case as they did, and its other players in either format`, async () => {
    const stored = await suite.baselines.load();
    const hashes = {};
    for (const [at, each] of suite.cases.entries()) {
      const spec = specs[at % specs.length];
      const { score, hash } = await firstEpisode(each, spec);
      hashes[`${each.name} ${spec}`] = hash;
      expect(toMillionths(score), `${each.name} ${spec}`).toBe(stored[spec][each.name][0]);
      if (each.others) expect((await firstEpisode(each, spec, { observation: otherFormat })).hash).toBe(hash);
    }
    expect(hashes).toEqual(pins[game.name].hashes);
  });
});

describe("eval --suite", () => {
  it("gives a baseline its published scores, on threads as on a cluster", async () => {
    const line = "eval empire --suite hard --policy hard --policy HARD";
    const local = await marchland(`${line} --workers 2`);
    expect(local.stdout).toMatch(/hard - \[hard\] +0\.000 .* the scores are the same/);
    expect(local.stdout).toMatch(/hard - HARD +0\.000 .* the scores are the same/);
    expect(local.stdout).toMatch(/To cite: hard scores .* Empire suite hard-v1\. It reads the state\./);
    expect(await marchland(`${line} --cluster {}`)).toEqual(local);
  });

  it("names the case of a failure, and counts failures in the sentence to cite", async () => {
    files.write("throws.mjs", 'export function act() { throw new Error("No."); }');
    const { status, stdout, stderr } = await marchland("eval empire --suite marshal --policy throws.mjs --workers 1");
    expect(status).toBe(1);
    expect(stderr).toContain('"throws.mjs" failed at step 0 of seed 1000012000 of the case marshal-small: No.');
    expect(stdout).toContain("It failed in 80 of 80 episodes");
  });

  it("says at once that the default policy only plays a baseline again", async () => {
    const interrupt = (child) => child.stderr.once("data", () => child.kill("SIGINT"));
    const { stderr } = await marchland("eval empire --suite standard --workers 1", interrupt);
    expect(stderr).toContain("No --policy is given, so the baseline marshal plays its 400 episodes again");
  });

  it("gives nothing to cite after Ctrl-C", async () => {
    files.write(
      "fifth.mjs",
      `let episodes = 0;
      export default () => {
        if (++episodes === 5) { console.log("Stuck."); for (;;); }
        return { act: () => [0] };
      };`,
    );
    const interrupt = (child) => child.stderr.once("data", () => child.kill("SIGINT"));
    const line = "eval empire --suite hard --policy fifth.mjs --set observation=board --workers 1 --csv cut.csv";
    const { status, stdout } = await marchland(line, interrupt);
    expect(status).toBe(130);
    expect(stdout).toContain("suite hard-v1 (incomplete): 3 cases, 4 episodes");
    expect(stdout).not.toContain("To cite");
    expect(readFileSync(files.path("cut.csv"), "utf8")).toContain(",hard-v1 (incomplete),hard-large\n");
  });

  it.each([
    ["--seeds 0..9", /--seeds would change the suite standard-v1/],
    ["--team smart", /--team would change/],
    ["--set observation=tokens --set clips=hard", /The key "clips" would change/],
    [Array(33).fill("--policy noop").join(" "), /at most 32 policies.* marchland league/],
  ])("refuses what would not be the suite (%#)", async (options, message) => {
    const { status, stdout, stderr } = await marchland(`eval cogsguard --suite standard ${options}`);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
  });
});
