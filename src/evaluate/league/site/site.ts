// What a league's site is made from.
import type { ConfigInput, Game, SummaryLine } from "../../../core/game.js";
import type { Replay } from "../../../runtime/replay.js";
import type { SeasonSummary } from "../standings.js";

export interface SiteSeason extends SeasonSummary {
  readonly config?: ConfigInput;
  /** The limits and permissions that entrants play under, in words. */
  readonly rules?: readonly SummaryLine[];
  /** The same as a league.json, with which an author can check an entry. */
  readonly settings?: { readonly config: ConfigInput; readonly limits: object };
}

export interface LeagueSite {
  readonly title: string;
  readonly game: Game;
  /** Oldest first. The last is on the front page. */
  readonly seasons: readonly SiteSeason[];
  /** Asked only for a replay that may be published, and that the site does not hold yet. */
  replayOf(season: number, taskId: string): Replay | undefined;
}

/** The SHA-256 of some text, which only the caller's platform can work out at once. */
export type Digest = (text: string, encoding: "hex" | "base64") => string;
