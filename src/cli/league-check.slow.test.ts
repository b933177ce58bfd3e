import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { readReplay } from "../node/files/replay-file.js";
import { lacksSandbox } from "../node/sandbox/testing/availability.js";
import { scratch } from "../node/testing/scratch.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const SETTINGS = { config: { maxSteps: 30 }, games: 1, limits: { memoryMegabytes: 200 } };
const CLAIMER = "export const act = (_, masks) => masks.map((mask) => (mask[1] ? 1 : 0));";

const { folder, path, write } = scratch();
for (const name of ["class", "whole/entrants", "temporary", "Zoë + co?/inner"])
  mkdirSync(path(name), { recursive: true });
write("class/league.json", JSON.stringify(SETTINGS));

function league(...words: string[]): { status: number | null; stdout: string; stderr: string } {
  const env = { ...process.env, TMPDIR: path("temporary") };
  return spawnSync(process.execPath, [MAIN, "league", "empire", ...words], { cwd: folder, env, encoding: "utf8" });
}

describe.skipIf(await lacksSandbox())("league --check", () => {
  it("plays the league's own check, and leaves only the replay behind", () => {
    write("ada.js", CLAIMER);
    const { status, stdout } = league("class", "--check", "ada.js", "--replay", "ada.json", "--json");
    const checked = JSON.parse(stdout);
    expect(status).toBe(0);
    expect(checked).toMatchObject({ name: "ada", admitted: true, status: "ok", steps: 30, limits: SETTINGS.limits });
    expect(checked.used.memoryMegabytes).toBeGreaterThan(1);
    expect(JSON.stringify(readReplay(path("ada.json")))).toContain(checked.hash);
    expect([readdirSync(path("class")), readdirSync(path("temporary"))]).toEqual([["league.json"], []]);

    copyFileSync(path("class/league.json"), path("whole/league.json"));
    copyFileSync(path("ada.js"), path("whole/entrants/ada.js"));
    const [own] = JSON.parse(league("whole", "--json").stdout).episodes;
    expect(own).toMatchObject({ kind: "check", players: [checked.id, expect.anything()], hash: checked.hash });
  });

  it("admits a script from Windows without its run bit, under any name", () => {
    const script = `#!/bin/sh\nwhile read -r line; do\ncase $line in *'"type":"step"'*) cat answer;; esac\ndone\n`;
    write("Zoë + co?/inner/bot.sh", script.replaceAll("\n", "\r\n"));
    write("Zoë + co?/inner/answer", "[0]\n");
    expect(league("class", "--check", "Zoë + co?/").stdout).toMatch(/^Zoë \+ co\? would be admitted\.\n/);
  });

  it("shows a failure with what was printed and its traceback", () => {
    write("ben.js", 'export function act() {\n  console.log("so far");\n  throw new Error("No idea");\n}');
    const { status, stdout } = league("--check", "ben.js");
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^ben would not be admitted\..*No idea.*It printed:\n {2}so far\n.*traceback:.*policy\.js:3/s,
    );
  });

  it("holds an entry to the league's limits", () => {
    write("cy.js", `globalThis.kept = Buffer.alloc(250 << 20, 1); ${CLAIMER}`);
    expect(league("class", "--check", "cy.js")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/limit of 200 MB/),
    });
  });

  it("tells an entry that is refused unplayed from a command that is wrong", () => {
    const refused = league("--check", write("dee.go", "package main"), "--json");
    expect(refused.status).toBe(1);
    expect(JSON.parse(refused.stdout)).toMatchObject({ admitted: false, status: expect.stringMatching(/source code/) });
    expect(league("clas", "--check", "dee.go")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no such folder/),
    });
  });
});
