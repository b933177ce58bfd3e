// Plays seasons in one thread, for the tests and the benchmarks.
import type { ConfigInput, Game } from "../../../core/game.js";
import { mean, sum } from "../../../core/lists.js";
import type { Entry, LeagueResult, LeagueTask, Season } from "../records.js";
import { nextRound } from "../rounds.js";

export type Play = (task: LeagueTask) => Pick<LeagueResult, "scores"> & Partial<LeagueResult>;

export function emptySeason(game: Game, config: ConfigInput = {}): Season {
  return { game, config, rosters: [] };
}

/** Adds a roster, in which a string is both an id and a name, and plays all that it owes. */
export function withRoster(season: Season, entrants: readonly (string | Entry)[], play: Play, games?: number): Season {
  const entries = entrants.map((entry) => (typeof entry === "string" ? { id: entry, name: entry } : entry));
  const rounds: LeagueResult[][] = [];
  const next = { ...season, rosters: [...season.rosters, { date: "2000-01-01", entries, games, rounds }] };
  for (let tasks = nextRound(next); tasks.length > 0; tasks = nextRound(next)) {
    rounds.push(tasks.map((task) => ({ task, steps: 1, hash: "", ...play(task) })));
  }
  return next;
}

/** The episodes that the last roster cost. */
export function lastPlayed({ rosters }: Season): LeagueResult[] {
  return rosters.at(-1)?.rounds.flat() ?? [];
}

/** Spearman's, in which equal values share a rank. */
export function rankCorrelation(first: readonly number[], second: readonly number[]): number {
  const [xs, ys] = [first, second].map((values) =>
    values.map((value) => mean(values.map((other) => Math.sign(value - other)))),
  );
  const dot = (left: number[], right: number[]): number => sum(left.map((value, at) => value * right[at]));
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
}
