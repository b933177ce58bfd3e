import { groupBy } from "../../core/lists.js";
import type { Entry, LeagueFailure, LeagueResult, Roster, Season } from "./records.js";
import { type Table, tableOf } from "./tasks.js";

/** An entry is out once it has failed in this many rated games. */
const MOST_FAILURES = 3;

/** Unlike `localeCompare`, it is the same on every machine. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** A season's results, in an order that does not depend on which episode of a round ended first. */
export function resultsOf({ rosters }: Season): LeagueResult[] {
  const inOrder = (a: LeagueResult, b: LeagueResult): number =>
    (a.task.draw ?? -1) - (b.task.draw ?? -1) || compareText(a.task.id, b.task.id);
  return rosters.flatMap(({ rounds }) => rounds.flatMap((round) => [...round].sort(inOrder)));
}

export function hasFailed({ task, failure }: Pick<LeagueResult, "task" | "failure">, player: string): boolean {
  return failure !== undefined && task.players[failure.player] === player;
}

export function ratedPlayers(results: readonly LeagueResult[]): Set<string> {
  return new Set(results.flatMap(({ task }) => (task.kind === "check" ? [] : task.players)));
}

/** The different entries of a roster that may play. */
export function idsIn({ entries }: Roster): string[] {
  return [...new Set(entries.filter(({ refusal }) => refusal === undefined).map(({ id }) => id))].sort();
}

/**
 * Why these failures in rated games are too many, if they are. It is published at once, so it holds none of the
 * entrant's own words, which could describe a secret map.
 */
export function verdictOn(failures: readonly LeagueFailure[]): string | undefined {
  if (failures.some(({ kind }) => kind === "timeout")) return "It went over the time limit in a rated game.";
  if (failures.some(({ kind }) => kind === "crash")) return "It crashed, or went over a limit, in a rated game.";
  return failures.length < MOST_FAILURES ? undefined : `It failed with an error in ${failures.length} rated games.`;
}

/** Who is in a season, who is out, and what each has played. */
export class Field {
  readonly table: Table;
  readonly entries: readonly Entry[];
  /** The rated games that each entry is owed, if the organiser set that. */
  readonly games: number | undefined;
  /** The ids of the present entries that owe their check, and of those that have passed it and are not out. */
  readonly unchecked: readonly string[];
  readonly playing: readonly string[];
  readonly rated: readonly LeagueResult[];
  private readonly checks: Map<string, LeagueResult>;
  private readonly byPlayer: Map<string, LeagueResult[]>;

  constructor(readonly season: Season) {
    const roster = season.rosters.at(-1);
    const results = resultsOf(season);
    const byKind = groupBy(results, ({ task }) => task.kind === "check");
    this.table = tableOf(season.game, season.config);
    this.entries = roster?.entries ?? [];
    this.games = roster?.games;
    this.checks = new Map(byKind.get(true)?.map((result) => [result.task.players[0], result]));
    this.rated = byKind.get(false) ?? [];
    this.byPlayer = new Map(this.rated.flatMap(({ task }) => task.players.map((player) => [player, []])));
    for (const result of this.rated) for (const player of result.task.players) this.byPlayer.get(player)?.push(result);
    const ids = roster ? idsIn(roster) : [];
    this.unchecked = ids.filter((id) => !this.checks.has(id));
    this.playing = ids.filter((id) => this.isIn(id));
  }

  get hasMatches(): boolean {
    return this.table.sides.length > 1;
  }

  /** The rated games that a player answers for. A host does not answer for those of its guests. */
  gamesOf(player: string): LeagueResult[] {
    return this.allGamesOf(player).filter(({ task }) => task.kind !== "team" || task.players[0] === player);
  }

  allGamesOf(player: string): readonly LeagueResult[] {
    return this.byPlayer.get(player) ?? [];
  }

  failuresOf(player: string, results: readonly LeagueResult[] = this.gamesOf(player)): LeagueFailure[] {
    return results.flatMap((result) => (result.failure && hasFailed(result, player) ? [result.failure] : []));
  }

  /** Why an entry's results have put it out, if they have. */
  whyOut(id: string): string | undefined {
    const check = this.checks.get(id);
    const [failure] = this.failuresOf(id, check ? [check] : []);
    if (failure) return `It failed its check at step ${failure.step}: ${failure.reason}`;
    return verdictOn(this.failuresOf(id));
  }

  isIn(id: string): boolean {
    return this.checks.has(id) && this.whyOut(id) === undefined;
  }
}
