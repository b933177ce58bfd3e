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
