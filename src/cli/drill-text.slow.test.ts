import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import type { Evaluation } from "../evaluate/results.js";
import { scratch } from "../node/testing/scratch.js";
import { decodeReplay } from "../runtime/replay-bytes.js";
import { verifyReplay } from "../runtime/replay-playback.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const files = scratch();

function drills(line: string): { status: number | null; stdout: string; stderr: string } {
  const words = [MAIN, "eval", ...line.split(" "), "--suite", "drills"];
  return spawnSync(process.execPath, words, { cwd: files.folder, encoding: "utf8" });
}

describe("eval --suite drills", { timeout: 240_000 }, () => {
  it("says what a policy cannot do yet, with a replay that ends where the drill does", () => {
    const { status, stdout } = drills("empire --policy hard --failures kept --csv out.csv --report out.html");
    expect(status).toBe(0);
    expect(stdout).toContain("hard passes 5 of 6 drills. It fails besiege.");
    const [name, ...others] = readdirSync(files.path("kept"));
    expect(others).toEqual([]);
    expect(stdout).toContain(`marchland replay kept/${name}`);
    expect(verifyReplay(decodeReplay(readFileSync(files.path(`kept/${name}`)))).steps).toBe(75);
    expect(readFileSync(files.path("out.csv"), "utf8")).toContain(",drills-v1,besiege,fail,");
    expect(readFileSync(files.path("out.html"), "utf8")).toContain(">hard: besiege</button>");
  });

  it("tells a policy that throws from one that fails, in the observation that was asked for", () => {
    files.write(
      "<throws>.mjs",
      "export default () => ({ act(observations) { throw new Error('Size ' + observations[0].length); } });",
    );
    const { status, stdout, stderr } = drills("cogsguard --policy <throws>.mjs --set observation=tokens --json");
    const { config, drills: { results = [] } = {} }: Evaluation = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(stderr).toContain("Size 600");
    expect(config).toEqual({ observation: "tokens" });
    expect(results.map(({ policies: [{ verdict, happened }] }) => `${verdict}: ${happened}`)).toEqual(
      Array(6).fill("fail: stopped with an error at tick 0"),
    );
  });
});
