import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { nextJobSize } from "../../../evaluate/schedule.js";
import { scratch } from "../../testing/scratch.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const MAIN = pathOf("../../../../dist/cli/main.js");
const DISPATCHER = [process.execPath, "--import", import.meta.resolve("tsx"), pathOf("testing/dispatcher.ts"), MAIN];
const files = scratch();

function marchland(line, cluster = undefined, env = { MARCHLAND_DISPATCHER: JSON.stringify(DISPATCHER) }) {
  const words = [MAIN, ...line.split(" "), ...(cluster ? ["--cluster", JSON.stringify(cluster)] : [])];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd: files.folder, env, encoding: "utf8" });
  return { status, stdout, stderr };
}

const read = (name) => readFileSync(files.path(name), "utf8");

describe("eval on a cluster", () => {
  it("gives a local run's output, report and failed replays, from files that only the driver has", () => {
    for (const folder of ["only/lib", "only/run", "only/links"]) mkdirSync(files.path(folder), { recursive: true });
    copyFileSync(pathOf("../../../games/empire/training/trained.json"), files.path("only/run/best.json"));
    files.write("only/lib/steps.txt", "3");
    files.write("only/limit.txt", "2");
    files.write(
      "only/lib/index.ts",
      `import { readFileSync } from "node:fs";
      const number = (path: URL | string) => Number(readFileSync(path, "utf8"));
      export const last = number(new URL("./steps.txt", import.meta.url)) + number("./only/limit.txt");`,
    );
    files.write(
      "only/mine.ts",
      `import { last } from "./lib/index.js";
      export default () => { let step = 0; return { act() { if (step++ < last) return [0]; throw new Error("No."); } }; };`,
    );
    files.write("only/lib/rest.mjs", "export const act = () => [0];");
    symlinkSync(files.write("only/idle.mjs", 'export * from "./lib/rest.mjs";'), files.path("only/links/idle.mjs"));
    const specs = ["only/mine.ts", files.path("only/mine.ts"), "only/run?temperature=0", "only/links/idle.mjs"];
    const line = `eval empire --policy ${specs.join(" --policy ")} --seeds 0..3 --json`;
    const local = marchland(`${line} --report local.html`);
    expect(local.stderr).toContain("failed at step 5 of seed 0: No.");
    expect(marchland(`${line} --report cluster.html`, { remove: "only" })).toEqual(local);
    expect(read("cluster.html") === read("local.html")).toBe(true);
  });

  it("refuses a policy that needs what was not sent, and does not score it", () => {
    mkdirSync(files.path("data"));
    files.write("data/move.txt", "0");
    files.write(
      "reader.mjs",
      `import { readFileSync } from "node:fs";
      const move = Number(readFileSync(["data", "move.txt"].join("/")));
      export default () => ({ act: () => [move] });`,
    );
    const { status, stdout, stderr } = marchland("eval empire --policy reader.mjs --seeds 0", {});
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^error: A policy loads here, but not on the cluster's machine .*data\/move\.txt/);
  });

  it("keeps the finished episodes if the cluster is lost", () => {
    const { status, stdout, stderr } = marchland("eval empire --policy easy --json", { answers: 2 });
    expect(stderr).toBe("error: The cluster is gone. The results cover the episodes that were finished.\n");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { interrupted: true, episodes: [{ seed: 0 }, { seed: 1 }] },
    ]);
  });

  it("sends a user's game along", () => {
    mkdirSync(files.path("games"));
    copyFileSync(pathOf("../../testing/tug.ts"), files.path("games/tug.ts"));
    const env = { MARCHLAND_DISPATCHER: JSON.stringify(DISPATCHER), MARCHLAND_GAMES: files.path("games/tug.ts") };
    const line = "eval tug --round-robin --policy strong --policy random --seeds 0..2 --json";
    const local = marchland(line, undefined, env);
    expect(JSON.parse(local.stdout).policies[0].score.mean).toBe(1);
    expect(marchland(line, { remove: "games" }, env)).toEqual(local);
  });

  it("says how to start it", () => {
    const { status, stderr } = marchland("eval empire", {}, {});
    expect([status, stderr]).toEqual([2, expect.stringContaining("python -m marchland")]);
  });

  it("sizes jobs to a second, and grows them by steps", () => {
    expect([nextJobSize(1, 0), nextJobSize(40, 0.8), nextJobSize(40, 4), nextJobSize(2, 30)]).toEqual([2, 50, 10, 1]);
  });
});

describe("train on a cluster", () => {
  const line =
    "train empire --set maxSteps=30 --tune curriculum=false --tune population=12 --tune validationSeeds=2 --algo";

  it("gives a local run's checkpoint, also when it is lost on the way and resumed", () => {
    expect(marchland(`${line} neat --generations 4 --out local --workers 1`).status).toBe(0);
    const lost = marchland(`${line} neat --generations 4 --out spread`, { answers: 50 });
    const [, kept] = /The cluster is gone. The checkpoint of generation (\d) is kept/.exec(lost.stderr) ?? [];
    expect([lost.status, kept]).toEqual([1, expect.stringMatching(/[123]/)]);
    expect(marchland(`train --resume spread --generations ${4 - Number(kept)}`, {}).status).toBe(0);
    expect(read("spread/checkpoint.json")).toBe(read("local/checkpoint.json"));
  });

  it("gives PPO's local checkpoint for the same shards, against rivals that only the driver has, lost or not", () => {
    mkdirSync(files.path("rivals"));
    const rival = files.write("rivals/claimer.mjs", "export const act = (_, [mask]) => [mask[1]];");
    const tuning = "--tune samples=200 --tune hidden=8 --tune critic=8 --tune minibatch=50 --tune validationSeeds=2";
    const ppo = `train empire --set maxSteps=30 ${tuning} --tune shards=3 --self-play --opponent ${rival} --updates 4`;
    expect(marchland(`${ppo} --out ppo-local --workers 1`).status).toBe(0);
    const lost = marchland(`${ppo} --out ppo-spread`, { answers: 10 });
    expect(lost.stderr).toContain("The cluster is gone. The checkpoint of update 2 is kept");
    expect(marchland("train --resume ppo-spread --updates 2", { remove: "rivals" }).status).toBe(0);
    expect(read("ppo-spread/checkpoint.json") === read("ppo-local/checkpoint.json")).toBe(true);
  });
});
