import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import type { SiteSeason } from "../../evaluate/league/site/site.js";
import { madeUpSeason } from "../../evaluate/league/site/testing/seasons.js";
import { findGame } from "../../games/registry.js";
import { runEpisode } from "../../runtime/episode.js";
import { scratch } from "../testing/scratch.js";
import { writeSite } from "./site-files.js";

const files = scratch();
const game = findGame("empire");
const { replay } = await runEpisode({ game, config: { maxSteps: 3 }, policy: "easy", seed: 1, record: true });
const open = madeUpSeason({ names: ["ada", "bob"] });

/** Returns how many replays it asked for. */
function write(folder: string, season: SiteSeason): number {
  let asked = 0;
  const replayOf = (): typeof replay => {
    asked++;
    return replay;
  };
  expect(writeSite(files.path(folder), { title: "League", game, seasons: [season], replayOf })).toEqual([]);
  return asked;
}

function eachFile<T>(folder: string, read: (path: string) => T): Record<string, T> {
  const paths = readdirSync(files.path(folder), { recursive: true, encoding: "utf8" });
  const found = paths.filter((path) => statSync(files.path(join(folder, path))).isFile());
  return Object.fromEntries(found.map((path) => [path, read(files.path(join(folder, path)))]));
}

const contentsOf = (folder: string) => eachFile(folder, (path) => readFileSync(path, "latin1"));

write("fresh", open);

test("a second call reads no replay and touches no file, unless a check has had another outcome", () => {
  const stamps = () => eachFile("fresh", (path) => `${statSync(path).ino} ${statSync(path).mtimeMs}`);
  const before = stamps();
  expect(write("fresh", open)).toBe(0);
  expect(stamps()).toEqual(before);
  write("again", open);
  const [first, ...rest] = open.results;
  expect(write("again", { ...open, results: [{ ...first, hash: "f".repeat(16) }, ...rest] })).toBe(1);
});

test("files that are missing, cut short or still drafts are mended", () => {
  write("killed", open);
  const paths = Object.keys(contentsOf("killed")).map((path) => files.path(join("killed", path)));
  for (const [at, path] of paths.entries()) {
    writeFileSync(`${path}.1234567`, "draft");
    if (at % 3 === 0) rmSync(path);
    else truncateSync(path, statSync(path).size - 200);
  }
  write("killed", open);
  expect(contentsOf("killed")).toEqual(contentsOf("fresh"));
});

test("its own stale files go, and the organiser's stay", () => {
  write("shared", madeUpSeason({ names: ["cy"], number: 3, isEnded: true }));
  const theirs = ["CNAME", ".git/index.html", "rules.html", "entrants/photo.html", "season-3/prizes.txt"];
  for (const path of [...theirs, "../elsewhere/index.html"]) {
    mkdirSync(dirname(files.path(join("shared", path))), { recursive: true });
    files.write(join("shared", path), "mine");
  }
  symlinkSync(files.path("elsewhere"), files.path("shared/season-9"));
  write("shared", open);
  rmSync(files.path("shared/season-9"));
  expect(contentsOf("shared")).toEqual({
    ...contentsOf("fresh"),
    ...Object.fromEntries(theirs.map((path) => [path, "mine"])),
  });
  expect(contentsOf("elsewhere")).toEqual({ "index.html": "mine" });
});
