import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { findGame } from "../../games/registry.js";
import { verifyReplay } from "../../runtime/replay-playback.js";
import { scratch } from "../testing/scratch.js";
import { readEntrants } from "./entrants.js";
import { prepareLeague } from "./league.js";
import { LeagueFolder } from "./league-folder.js";
import { summarise } from "./seasons.js";
import { readSettings } from "./settings.js";

const game = findGame("empire");
const files = scratch();

function kept(name) {
  cpSync(fileURLToPath(new URL("fixtures/league-v1", import.meta.url)), files.path(name), { recursive: true });
  return files.path(name);
}

const statusOf = ({ standings }) => standings.map(({ name, status }) => [name, status.slice(0, 19)]).sort();

describe("a league of version 1", () => {
  it("opens, with its seasons, its entries and its replays", () => {
    const { seasons, path } = new LeagueFolder(kept("whole"));
    const [first, second] = seasons.map((season) => summarise(game, season));
    expect(statusOf(first)).toEqual([
      ["ann", "ok"],
      ["peeker", "ok"],
      ["typo", "It failed its check"],
    ]);
    // The peeker was out until the organiser allowed the state.
    expect(statusOf(first.history[0])[1][1]).not.toBe("ok");
    expect([second.ended, second.standings[0].id]).toEqual([undefined, readEntrants(`${path}/entrants`)[0].id]);
    const rated = first.results.filter(({ task }) => task.kind === "match");
    expect(rated).toHaveLength(4);
    for (const result of rated) {
      const replay = seasons[0].replayOf(result);
      expect([replay.seed, verifyReplay(replay).hash]).toEqual([first.ended.seeds[result.task.draw], result.hash]);
    }
  });

  it("keeps the ratings with which its first season ended", () => {
    const { standings, anchors } = summarise(game, new LeagueFolder(kept("ratings")).seasons[0]);
    const rows = [...standings, ...anchors].map(
      ({ name, rating: { mean, low, high } }) => `${name} ${[mean, low, high].map(Math.round).join(" ")}`,
    );
    // Ratings are worked out anew at each call. A new method or anchor must leave stored seasons to the old one.
    expect(rows).toMatchInlineSnapshot(`
      [
        "ann 2670 1870 3470",
        "peeker 2038 1261 2814",
        "typo 0 0 0",
        "marshal 3660 3660 3660",
        "expert 3070 3070 3070",
        "hard 2460 2460 2460",
        "medium 2230 2230 2230",
        "easy 1850 1850 1850",
        "random 1500 1500 1500",
      ]
    `);
  });

  it.each([
    ["private/season-2/records.jsonl", /records\.jsonl: The file is missing, though the season has replays/],
    ["private/season-2/secret.txt", /secret\.txt: The file is missing/],
  ])("is refused without %s", (file, message) => {
    const path = kept(`lacks-${file.length}`);
    rmSync(`${path}/${file}`);
    expect(() => new LeagueFolder(path).season.secret).toThrow(message);
  });

  it("is refused for another game, and for a secret that has been published", () => {
    const path = kept("refused");
    const options = { game, settings: readSettings(game, path) };
    expect(() => prepareLeague(new LeagueFolder(path), { ...options, game: findGame("cogsguard") })).toThrow(
      /This is a league of empire/,
    );
    rmSync(`${path}/private/season-2`, { recursive: true });
    cpSync(`${path}/private/season-1/secret.txt`, `${path}/private/season-2/secret.txt`);
    expect(() => prepareLeague(new LeagueFolder(path), { ...options, newSeason: true })).toThrow(
      /was the secret of season 1/,
    );
  });
});
