// A season's results, as `league --json` and the site show them.
import type { Interval } from "../results.js";
import type { Entry, LeagueResult } from "./records.js";

export interface Standing extends Pick<Entry, "id" | "name" | "notes"> {
  /** `ok`, or the reason why it is out. */
  readonly status: string;
  /** On the Elo scale in a game of matches, and otherwise its score alone. All 0 if it is out. */
  readonly rating: Interval;
  /** In a team game, what it adds to the other entrants' teams. */
  readonly value?: Interval;
  /** Its rated episodes, and those of them in which it failed. */
  readonly episodes: number;
  readonly failed: number;
}

/** A built-in policy, which fixes the scale. */
export interface Anchor {
  readonly name: string;
  readonly rating: Interval;
}

/** How one player did against another, or what it added as a guest in the other's team. */
export interface Meeting {
  readonly player: string;
  readonly other: string;
  readonly episodes: number;
  readonly mean: number;
}

export interface Standings {
  readonly kind: "matches" | "teams";
  /** The statistics, in words. */
  readonly method: string;
  /** The present entrants, best first, and then those that are out. */
  readonly standings: readonly Standing[];
  readonly anchors: readonly Anchor[];
  readonly meetings: readonly Meeting[];
}

/** All that the site shows of a season. */
export interface SeasonSummary extends Standings {
  readonly number: number;
  /** The SHA-256 of the secret, in hex, which shows later that the seeds were fixed from the start. */
  readonly secretDigest?: string;
  /** The standings as each roster's games left them, oldest first. */
  readonly history: readonly { readonly date: string; readonly standings: readonly Standing[] }[];
  readonly results: readonly LeagueResult[];
  /** Once it has ended: the date, the secret, and the seed of each draw. */
  readonly ended?: { readonly date: string; readonly secret: string; readonly seeds: Readonly<Record<number, number>> };
}
