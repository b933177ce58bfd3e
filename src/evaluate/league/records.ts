// What a league remembers of a season. What is owed, and the standings, follow from this alone.
import type { ConfigInput, Game } from "../../core/game.js";
import type { Failure } from "../results.js";

/** One version of an entrant. Its id is the digest of its content, so a changed entrant is a new entry. */
export interface Entry {
  readonly id: string;
  readonly name: string;
  /** Its author's words, for the site. */
  readonly notes?: string;
  /** Why it may not play at all. */
  readonly refusal?: string;
}

/** An episode that the league owes. A player is an entry's id, or the name of a built-in policy. */
export interface LeagueTask {
  /** Unique in its season, and the same however the work is shared or interrupted. */
  readonly id: string;
  /** `check`: an entry's first episode, which is public and not rated. `team`: the first player is a guest of the second. */
  readonly kind: "check" | "solo" | "team" | "match";
  readonly players: readonly string[];
  /** By agent, an index of `players`. */
  readonly seats: readonly number[];
  /** In a match, the agents of each side. */
  readonly sides?: readonly (readonly number[])[];
  /** Which of the season's secret seeds it is played on. A check has none, and plays the public seed. */
  readonly draw?: number;
}

export interface LeagueFailure extends Pick<Failure, "kind" | "step" | "traceback"> {
  /** An index of the task's players. */
  readonly player: number;
  /** It names no seed. */
  readonly reason: string;
}

export interface LeagueResult {
  readonly task: LeagueTask;
  /** By player, from 0 to 1. */
  readonly scores: readonly number[];
  readonly steps: number;
  readonly hash: string;
  readonly failure?: LeagueFailure;
}

/** The entrants as some call found them, when they or the number of games differed from the call before. */
export interface Roster {
  /** In ISO 8601. */
  readonly date: string;
  readonly entries: readonly Entry[];
  /** The rated games that each entry is owed, if the organiser set that. */
  readonly games?: number;
  /** Each round's episodes are chosen from the results of those before, and do not depend on each other. */
  readonly rounds: readonly (readonly LeagueResult[])[];
}

export interface Season {
  readonly game: Game;
  readonly config: ConfigInput;
  /** Oldest first. The last is the present one. */
  readonly rosters: readonly Roster[];
}
