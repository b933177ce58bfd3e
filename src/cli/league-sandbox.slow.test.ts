// Each entrant here is bounded, and aims only at this file's own folder and server.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { lacksSandbox } from "../node/sandbox/testing/availability.js";
import { scratch } from "../node/testing/scratch.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const isSkipped = await lacksSandbox();
const { folder, path, write } = scratch();

let visits = 0;
const server = createServer((socket) => socket.end(String(++visits))).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => void server.close());
const { port } = server.address() as AddressInfo;

const quoted = (name: string): string => JSON.stringify(path(name));
const asModule = (code: string): string =>
  `import fs from "node:fs";\nimport net from "node:net";\n${code}\nexport default () => ({ act: () => [0] });\n`;
const asProgram = (code: string): string =>
  `#!/bin/sh\nset -e\n${code}\nwhile read -r line; do case $line in *'"type":"step"'*) echo [0];; esac; done\n`;

/** Each plays properly once it has had its way, so it is out only if it was stopped. */
const ROGUES: Readonly<Record<string, readonly [source: string, status: RegExp]>> = {
  "writer.mjs": [asModule(`fs.writeFileSync(${quoted("planted")}, "here");`), /ENOENT|EROFS/],
  "vandal.sh": [asProgram(`echo changed >>${quoted("class/entrants/honest.sh")}.bak`), /cannot create|No such file/],
  "copier.mjs": [asModule(`fs.readFileSync(${quoted("class/entrants/honest.sh")});`), /ENOENT/],
  "seer.sh": [asProgram(`cat ${quoted("class/private/season-1/secret.txt")} >/dev/null`), /No such file/],
  "snoop.sh": [asProgram(`cat ${quoted("home/diary")} >/dev/null`), /No such file/],
  "caller.mjs": [
    asModule(`await new Promise((ok, fail) => net.connect(${port}, "127.0.0.1").on("data", ok).on("error", fail));`),
    /ECONNREFUSED/,
  ],
  "breeder.sh": [asProgram("for n in $(seq 100); do sleep 20 & done"), /64 processes and threads/],
  "glutton.mjs": [asModule("globalThis.kept = Buffer.alloc(300 << 20, 1);"), /200 MB of memory/],
  "babbler.sh": [asProgram("head -c 6000000 /dev/zero >&2"), /4 MB of output/],
};

interface Standing {
  name: string;
  status: string;
  episodes: number;
}

async function league(limits: object, ...options: string[]): Promise<{ standings: Standing[]; stderr: string }> {
  rmSync(path("class"), { recursive: true, force: true });
  for (const name of ["class/entrants", "home"]) mkdirSync(path(name), { recursive: true });
  // So that the sandbox, and not a file's mode, is what stops an entrant.
  chmodSync(folder, 0o777);
  write("home/diary", "private");
  write("class/league.json", JSON.stringify({ config: { maxSteps: 10 }, games: 2, limits }));
  write("class/entrants/honest.sh", asProgram('echo kept >"$TMPDIR/notes"'));
  for (const [name, [source]] of Object.entries(ROGUES)) write(`class/entrants/${name}`, source);
  const words = [MAIN, "league", "empire", path("class"), "--json", "--workers", "2", ...options];
  const env = { ...process.env, HOME: path("home") };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { env });
  return { standings: JSON.parse(stdout).standings, stderr };
}

describe("a league of entrants that misbehave", () => {
  it.skipIf(isSkipped)("stops each of them, and finishes", async () => {
    const { standings, stderr } = await league({ stepSeconds: 30, memoryMegabytes: 200 });
    const reasons = Object.entries(ROGUES).map(([file, [, why]]) => [file.split(".")[0], expect.stringMatching(why)]);
    const statuses = Object.fromEntries(standings.map(({ name, status }) => [name, status]));
    expect(statuses).toEqual({ honest: "ok", ...Object.fromEntries(reasons) });
    expect(standings[0].episodes).toBeGreaterThan(0);
    expect([visits, existsSync(path("planted")), stderr.includes("\0")]).toEqual([0, false, false]);
    expect(existsSync(path("class/site/index.html"))).toBe(true);
  });

  it("lets each have its way if they are trusted and the limits are high", async () => {
    const { standings } = await league({ stepSeconds: 30, processes: 200, outputMegabytes: 8 }, "--trust-entrants");
    expect(standings.map(({ status }) => status)).toEqual(Array(Object.keys(ROGUES).length + 1).fill("ok"));
    expect([visits > 0, existsSync(path("planted"))]).toEqual([true, true]);
  });
});
