import type { Game } from "../core/game.js";
import type { SiteSeason } from "../evaluate/league/site/site.js";

const LEAGUE_FORMAT = "marchland-league";
const LEAGUE_VERSION = 1;

/** What one call of the command did. */
interface Call {
  readonly played: number;
  readonly interrupted: boolean;
  readonly site: string | undefined;
}

/** What `league --json` prints. Like the site, it may be published at any time. */
export function documentOf(game: Game, title: string, season: SiteSeason, call: Call): object {
  const { number, config, secretDigest, ended, kind, method, standings, anchors, meetings, results } = season;
  // A hash would let someone try seeds until one gives it, and an entrant's own words could tell of a map.
  const episodes = results.map(({ task, scores, steps, hash, failure }) => {
    const isPublic = ended !== undefined || task.kind === "check";
    const failed = failure && (isPublic ? failure : { kind: failure.kind, player: failure.player, step: failure.step });
    const { kind, players, draw } = task;
    return { kind, players, draw, scores, steps, hash: isPublic ? hash : undefined, failure: failed };
  });
  const about = { format: LEAGUE_FORMAT, version: LEAGUE_VERSION, title, game: game.name, config, season: number };
  return { ...about, secretDigest, ended, ...call, kind, method, standings, anchors, meetings, episodes };
}
