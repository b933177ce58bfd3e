import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { readReplay } from "../node/files/replay-file.js";
import { digestOf, seedOf } from "../node/league/secret.js";
import { lacksSandbox } from "../node/sandbox/testing/availability.js";
import { scratch } from "../node/testing/scratch.js";
import { verifyReplay } from "../runtime/replay-playback.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const MAIN = pathOf("../../dist/cli/main.js");
const STAND_IN = pathOf("../node/workers/cluster/testing/dispatcher.ts");
const MARCHLAND_DISPATCHER = JSON.stringify([process.execPath, "--import", import.meta.resolve("tsx"), STAND_IN, MAIN]);
const SECRET = "the tests' own secret";
const SETTINGS = { config: { maxSteps: 40 }, games: 3 };
const RECORDS = "private/season-1/records.jsonl";
const files = scratch();

const always = (action) => `export default () => ({ act: (_, masks) => [masks[0][${action}] ? ${action} : 0] });`;
/** A shell starts in a fraction of Node's time. */
const script = (action) =>
  `#!/bin/sh\nwhile read -r line; do case $line in *'"type":"step"'*) echo [${action}];; esac; done\n`;
const ENTRANTS = {
  "entrants/ann.sh": script(1),
  "entrants/bob.sh": script(2),
  // Its chance must be the same in every run, and it prints all that it is told.
  "entrants/cy.mjs": `export default (setup) => {
    console.log(JSON.stringify([setup.seed, setup.config, process.env, process.argv]));
    return { act: (_, masks) => [masks[0][setup.seed % 3] ? setup.seed % 3 : 0] };
  };`,
  "entrants/typo.mjs": "export default (() => {",
};

function write(name, contents) {
  for (const [file, data] of Object.entries(contents)) {
    const path = files.path(join(name, file));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof data === "string" ? data : JSON.stringify(data));
  }
  return name;
}

const fresh = (name) => write(name, { ...ENTRANTS, "league.json": SETTINGS, "private/season-1/secret.txt": SECRET });
const read = (name, file) => readFileSync(files.path(join(name, file)), "utf8");
const filesIn = (folder) =>
  readdirSync(files.path(folder), { recursive: true })
    .map((name) => files.path(join(folder, name)))
    .filter((path) => statSync(path).isFile());

function copy(from, name) {
  cpSync(files.path(from), files.path(name), { recursive: true });
  return name;
}

function start(line, { game = "empire", env = {} } = {}) {
  const words = [MAIN, "league", game, ...line.split(" ")];
  const child = spawn(process.execPath, words, { cwd: files.folder, env: { ...process.env, ...env }, detached: true });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

const call = (line, options) => start(line, options).ended;

async function league(line, options) {
  const { status, stdout, stderr } = await call(`${line} --json`, options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const resultCount = (name) =>
  existsSync(files.path(join(name, RECORDS))) ? read(name, RECORDS).split('{"result"').length - 1 : 0;
const untilPlayed = (name, count) =>
  vi.waitFor(() => expect(resultCount(name)).toBeGreaterThanOrEqual(count), { timeout: 60_000, interval: 5 });
const statusOf = ({ standings }) => Object.fromEntries(standings.map(({ name, status }) => [name, status]));
const idOf = ({ standings }, name) => standings.find((standing) => standing.name === name).id;
const outcome = ({ standings, anchors, episodes, ended }) => ({ standings, anchors, episodes, seeds: ended.seeds });

/** One unbroken league, before and after its season ends. */
async function unbroken() {
  const openText = await call(`${fresh("open")} --workers 2 --json`);
  const ended = await league(`${copy("open", "ended")} --end-season`);
  return { openText, open: JSON.parse(openText.stdout), ended };
}

const isSkipped = await lacksSandbox();
const { openText, open, ended } = isSkipped ? {} : await unbroken();

describe.skipIf(isSkipped)("a league", () => {
  it("ranks the good entrants, and says why the broken one is out", () => {
    expect(open).toMatchObject({ format: "marchland-league", version: 1, played: open.episodes.length });
    expect(statusOf(open)).toEqual({ ann: "ok", bob: "ok", cy: "ok", typo: expect.stringMatching(/failed its check/) });
    const means = open.standings.slice(0, 3).map(({ rating }) => rating.mean);
    expect(means).toEqual(means.toSorted((a, b) => b - a));
    expect(read("open", "site/index.html")).toContain("ann");
    expect(statSync(files.path("open/private")).mode & 0o777).toBe(0o700);
  });

  it("keeps a replay of every episode, which gives its hash", () => {
    const hashes = filesIn("open/private/season-1/replays").map((path) => verifyReplay(readReplay(path)).hash);
    expect(hashes.sort()).toEqual(ended.episodes.map(({ hash }) => hash).sort());
  });

  it("plays nothing, and reaches for no cluster, when nothing is new", async () => {
    const again = await league(`${copy("open", "again")} --cluster nowhere`, { env: { MARCHLAND_DISPATCHER: "[]" } });
    expect(again).toEqual({ ...open, played: 0, site: "again/site/index.html" });
    expect(read("again", RECORDS)).toBe(read("open", RECORDS));
  });

  it("plays only the games of a late or a changed entrant, and none for a renamed or a removed one", async () => {
    const name = copy("open", "changes");
    const entrant = (file) => files.path(`changes/entrants/${file}`);
    const playersSince = (before, after) => {
      const known = new Set(before.episodes.map((episode) => JSON.stringify(episode)));
      const added = after.episodes.filter((episode) => !known.has(JSON.stringify(episode)));
      expect([added.length, after.episodes.length]).toEqual([after.played, before.episodes.length + after.played]);
      expect(after.played).toBeGreaterThan(1);
      return added.map(({ players }) => players);
    };
    const late = await league(write(name, { "entrants/dee.sh": script(3) }));
    for (const players of playersSince(open, late)) expect(players).toContain(idOf(late, "dee"));
    const changed = await league(write(name, { "entrants/ann.sh": script(4) }));
    for (const players of playersSince(late, changed)) expect(players).toContain(idOf(changed, "ann"));

    renameSync(entrant("bob.sh"), entrant("rob\u001b[2J.sh"));
    rmSync(entrant("dee.sh"));
    writeFileSync(entrant("ann.sh"), ENTRANTS["entrants/ann.sh"]);
    const { stdout } = await call(name);
    expect(stdout).toMatch(/4 entrants, 0 episodes played now/);
    expect(stdout).toMatch(/^ +\d +rob\?\[2J +\d+ +\d+ to \d+/m);
    expect(stdout).toMatch(/^ +hard \(built in\) +\d+/m);
    expect(stdout).not.toMatch(/dee|bob/);
  });

  it("ranks CogsGuard's entrants alone and in each other's teams", async () => {
    const walker = (action) => `export default () => ({ act: (observations) => observations.map(() => ${action}) });`;
    const contents = { "entrants/north.mjs": walker(1), "entrants/south.mjs": walker(2) };
    const name = write("cogs", { ...contents, "league.json": { config: { maxSteps: 30 }, games: 3 } });
    const { standings, episodes } = await league(name, { game: "cogsguard" });
    expect(standings).toMatchObject(Array(2).fill({ status: "ok", value: { mean: expect.any(Number) } }));
    expect(new Set(episodes.map(({ kind }) => kind))).toEqual(new Set(["check", "solo", "team"]));
  });

  it("goes on from a folder of version 1", async () => {
    cpSync(pathOf("../node/league/fixtures/league-v1"), files.path("kept"), { recursive: true });
    const document = await league(write("kept", { "entrants/dee.sh": script(3) }));
    expect(document).toMatchObject({ season: 2, title: "A kept league" });
    expect(statusOf(document)).toEqual({ ann: "ok", dee: "ok" });
    expect(document.episodes.length - document.played).toBe(3);
  });

  it("makes a missing folder with advice, and leaves a folder of other things alone", async () => {
    const { status, stdout, stderr } = await call("new/league --end-season");
    expect(stderr).toContain("--end-season has no effect");
    expect([status, stdout]).toEqual([0, expect.stringContaining("for each entrant in new/league/entrants")]);
    expect(readdirSync(files.path("new/league")).sort()).toEqual(["entrants", "private", "site"]);
    const other = await call("open/entrants");
    expect([other.status, other.stderr]).toEqual([2, expect.stringContaining("This is not a league")]);
    expect(readdirSync(files.path("open/entrants"))).toHaveLength(4);
  });

  it("neither plays nor writes without a sandbox, unless it is told to trust the entrants", async () => {
    const name = write("bare", { "entrants/ann.sh": script(1), "league.json": { ...SETTINGS, games: 1 } });
    const env = { PATH: files.folder };
    const { status, stderr } = await call(name, { env });
    expect([status, stderr]).toEqual([2, expect.stringContaining("--trust-entrants")]);
    expect(readdirSync(files.path(name)).sort()).toEqual(["entrants", "league.json"]);
    expect(statusOf(await league(`${name} --trust-entrants`, { env }))).toEqual({ ann: "ok" });
  });
});

describe.skipIf(isSkipped)("a league that is cut short", () => {
  it("ends as an unbroken one, after kills at any moment and at any worker count", async () => {
    const name = fresh("killed");
    const moments = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.noBias(fc.nat(150)));
    // The first kills come while it sets up, and the last as it ends the season and writes the site.
    const counts = [-1, -1, 1, 4, 6, open.played - 2, open.played];
    for (const [at, [workers, delay]] of fc.sample(moments, { seed: 19, numRuns: counts.length }).entries()) {
      const { child, ended: gone } = start(`${name} --workers ${workers} --end-season`);
      const isLocked = () => readdirSync(files.path(`${name}/private`)).some((file) => file.includes(`-${child.pid}@`));
      await vi.waitFor(() => expect(isLocked() || child.exitCode !== null).toBe(true), {
        timeout: 60_000,
        interval: 1,
      });
      await untilPlayed(name, counts[at]);
      await setTimeout(counts[at] < 0 ? delay / 10 : delay);
      child.kill("SIGKILL");
      await gone;
      if (at === 3) writeFileSync(files.path(join(name, RECORDS)), '{"result":{"task":"ma', { flag: "a" });
    }
    expect(outcome(await league(`${name} --end-season`))).toEqual(outcome(ended));
  });

  it("refuses a second call, and at Ctrl-C keeps what is finished and blames nobody", async () => {
    const name = fresh("stopped");
    const first = start(`${name} --workers 2 --json`);
    await untilPlayed(name, 4);
    first.child.kill("SIGSTOP");
    const second = await call(name);
    process.kill(-first.child.pid, "SIGINT");
    first.child.kill("SIGCONT");
    expect([second.status, second.stderr]).toEqual([2, expect.stringContaining("Another run is using this folder")]);
    const { status, stdout, stderr } = await first.ended;
    expect([status, stderr]).toEqual([130, expect.stringContaining("All that was finished is kept")]);
    expect(JSON.parse(stdout)).toMatchObject({ interrupted: true, played: resultCount(name) });
    const rest = await league(`${name} --end-season`);
    expect(rest.played).toBe(open.played - JSON.parse(stdout).played);
    expect(outcome(rest)).toEqual(outcome(ended));
  });

  it("goes on after a full disk and a lost cluster, and gives the same results on a cluster", async () => {
    const name = fresh("cluster");
    // Linux's /dev/full stands in for a disk that fills up at the first rated replay.
    const replays = readdirSync(files.path("open/private/season-1/replays"));
    const link = files.path(`${name}/private/season-1/replays/${replays.find((file) => file.startsWith("match-0-"))}`);
    write(name, { [RECORDS]: `${read("open", RECORDS).split("\n", 1)}\n` });
    mkdirSync(dirname(link));
    symlinkSync("/dev/full", link);
    const full = await call(name);
    expect([full.status, full.stderr]).toEqual([1, expect.stringMatching(/The disk is full.*is kept/s)]);
    rmSync(link);
    const kept = resultCount(name);
    const env = { MARCHLAND_DISPATCHER };
    const lost = await call(`${name} --cluster {"answers":2}`, { env });
    expect([lost.status, lost.stderr]).toEqual([1, expect.stringMatching(/The cluster is gone.*is kept/s)]);
    expect(kept).toBeGreaterThan(0);
    expect(resultCount(name)).toBeGreaterThan(kept);
    const rest = await league(`${name} --end-season --cluster {}`, { env });
    expect(rest.played).toBeGreaterThan(0);
    expect(outcome(rest)).toEqual(outcome(ended));
  });

  it.each([
    [
      RECORDS,
      (old) => old.replace('"steps":40', '"steps":41'),
      /records\.jsonl, line \d+: .* damaged.* Nothing was changed/,
    ],
    ["private/season-1/secret.txt", (old) => `${old}?`, /secret\.txt: This is not the secret that/],
  ])("refuses a damaged %s, and leaves it as it is", async (file, damage, message) => {
    const name = write(copy("open", `damaged-${file.length}`), { [file]: damage(read("open", file)) });
    const { status, stderr } = await call(name);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(read(name, file)).toBe(damage(read("open", file)));
  });
});

describe.skipIf(isSkipped)("a season", () => {
  it("shows no seed, hash or secret until it ends, and then all of them", async () => {
    const { secret, seeds } = ended.ended;
    expect([secret, open.secretDigest]).toEqual([SECRET, digestOf(SECRET)]);
    const rated = ended.episodes.filter(({ kind }) => kind !== "check");
    for (const { draw } of rated) expect(seeds[draw]).toBe(seedOf(SECRET, draw));
    const secrets = [...Object.values(seeds).map(String), ...rated.map(({ hash }) => hash), "own secret"];
    // A replay in a page or a script is gzipped, and then written in base64.
    const unpacked = (data) =>
      [...data.matchAll(/H4sI[\w+/=]+/g)].map(([packed]) => gunzipSync(Buffer.from(packed, "base64")));
    const siteOf = (name) =>
      filesIn(`${name}/site`)
        .map((path) => readFileSync(path, "utf8"))
        .flatMap((data) => [data, ...unpacked(data)]);
    const { stdout, stderr } = await call("open");
    const shown = [...siteOf("open"), ...filesIn("open/site"), openText.stdout, openText.stderr, stdout, stderr].join(
      "\n",
    );
    expect(shown).toContain(open.secretDigest);
    expect(secrets.filter((each) => shown.includes(each))).toEqual([]);
    const revealed = siteOf("ended").join("\n");
    expect(secrets.filter((each) => !revealed.includes(each))).toEqual([]);
  });

  it("refuses another config or game, and is frozen once it has ended", async () => {
    const name = write(copy("open", "seasons"), { "league.json": { config: { maxSteps: 20 }, games: 1 } });
    expect((await call(name)).stderr).toMatch(/"maxSteps" was 40, and is now 20\. Undo .* --end-season/);
    expect((await call(`${name} --new-season`)).stderr).toMatch(/Season 1 has not ended/);
    expect(read(name, RECORDS)).toBe(read("open", RECORDS));
    expect(await league(`${name} --end-season`)).toMatchObject({ config: SETTINGS.config, standings: open.standings });

    rmSync(files.path(`${name}/entrants`), { recursive: true });
    const frozen = await call(`${write(name, { "entrants/dee.sh": script(3) })} --json`);
    expect(frozen.stderr).toMatch(/Season 1 has ended, so nobody plays/);
    expect(JSON.parse(frozen.stdout)).toMatchObject({ played: 0, standings: open.standings });
    const next = await league(`${name} --new-season`);
    expect(next).toMatchObject({ season: 2, config: { maxSteps: 20 }, standings: [{ name: "dee", status: "ok" }] });
    expect([next.ended, next.secretDigest === open.secretDigest]).toEqual([undefined, false]);
    expect(filesIn(`${name}/site`).some((path) => readFileSync(path, "utf8").includes(open.secretDigest))).toBe(true);
  });

  it("gives another try to an entrant that the machine put out of its rated games", async () => {
    const settings = { ...SETTINGS, readable: ["../load"] };
    write("load", { "other.txt": "" });
    const name = write("forgiven", {
      "entrants/ann.sh": script(0).replace("while", `[ -e '${files.path("load/high")}' ] && exit 1\nwhile`),
      "league.json": { ...settings, games: 2 },
    });
    await league(name);
    write("load", { high: "" });
    const { stdout } = await call(write(name, { "league.json": { ...settings, games: 4 } }));
    expect(stdout).toMatch(/ann +It crashed.*--recheck/s);
    rmSync(files.path("load/high"));
    const again = await league(`${name} --recheck --end-season`);
    expect(again).toMatchObject({ played: 2, standings: [{ status: "ok", episodes: 4, failed: 0 }] });
    expect(read(name, "site/about.html")).toContain("struck out 2 failed episodes");
  });

  it("lets an entrant play once what it needs is allowed or installed", async () => {
    const settings = { ...SETTINGS, games: 1, readable: ["../tools"] };
    write("tools", { "other.txt": "" });
    const name = write("needs", {
      "entrants/peeker.mjs": `export const readsState = true; ${always(1)}`,
      "entrants/user.mjs": `process.getBuiltinModule("fs").readFileSync(${JSON.stringify(files.path("tools/tool.txt"))}); ${always(2)}`,
      "league.json": settings,
    });
    const failed = expect.stringMatching(/failed its check/);
    expect(statusOf(await league(name))).toEqual({ peeker: expect.stringMatching(/allowState/), user: failed });
    write(name, { "league.json": { ...settings, allowState: true } });
    expect(statusOf(await league(name))).toEqual({ peeker: "ok", user: failed });
    write("tools", { "tool.txt": "" });
    expect(statusOf(await league(`${name} --recheck`))).toEqual({ peeker: "ok", user: "ok" });
  });
});
