// The files of a league's site.
import { aboutPage } from "./about-page.js";
import { ABOUT, STANDINGS } from "./addresses.js";
import { entrantPage } from "./entrant-page.js";
import { PublicSeason } from "./public-season.js";
import { type Player, playerOf, ReplayPage } from "./replay-pages.js";
import type { Digest, LeagueSite } from "./site.js";
import { standingsPage } from "./standings-page.js";

/** For one season's rated replays. Free static hosts take a site of about 1 GB. */
export const REPLAY_BYTES = 100_000_000;

export interface SiteTools {
  readonly digest: Digest;
  /** The browser app with its slot empty. Without it the site has no replays. */
  readonly appPage?: string;
  readonly replayBytes: number;
  /** The text that a path has now, if any. */
  read(path: string): string | undefined;
}

export type SiteFile = readonly [path: string, text: string];

/** Notes in `season` which replays there are. Checks always are, and then failures, and then the newest. */
function* replayFiles(site: LeagueSite, season: PublicSeason, player: Player, tools: SiteTools): Generator<SiteFile> {
  const newestFirst = season.results.filter(({ isSecret }) => !isSecret).reverse();
  let room = tools.replayBytes;
  for (const result of newestFirst.sort((a, b) => Number(!a.failure) - Number(!b.failure))) {
    const { id, kind } = result.task;
    if (kind !== "check" && room <= 0) {
      season.leftOut++;
      continue;
    }
    const page = new ReplayPage(season, result);
    let packed = page.packedIn(tools.read(page.path) ?? "");
    if (packed === undefined) {
      const replay = site.replayOf(season.summary.number, id);
      if (replay === undefined) continue;
      packed = page.pack(replay);
    }
    const text = page.write(packed, player);
    if (kind !== "check") room -= text.length;
    season.replays.set(id, page.path);
    yield [page.path, text];
  }
}

/** One at a time, since the replays may be large. The front page comes last, once all that it links to is there. */
export function* siteFiles(site: LeagueSite, tools: SiteTools): Generator<SiteFile> {
  const seasons = site.seasons.map(
    (season, at) => new PublicSeason(site, season, at === site.seasons.length - 1, tools.digest),
  );
  if (tools.appPage !== undefined) {
    const player = playerOf(tools.appPage, tools.digest);
    yield [player.path, player.script];
    for (const season of seasons) yield* replayFiles(site, season, player, tools);
  }
  for (const season of seasons) {
    for (const [name, standing] of season.entrants) yield [season.pathOf(name), entrantPage(season, standing, seasons)];
    yield [season.folder + ABOUT, aboutPage(season)];
    yield [season.folder + STANDINGS, standingsPage(season, seasons)];
  }
}
