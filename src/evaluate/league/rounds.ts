import { Field } from "./field.js";
import { matchesOwed, nextMatches } from "./matchmaking.js";
import type { LeagueTask, Season } from "./records.js";
import { checkTask } from "./tasks.js";
import { nextTeamGames, teamGamesOwed } from "./team-games.js";

/** The episodes to play next, in any order. It is empty when nothing is owed. */
export function nextRound(season: Season): LeagueTask[] {
  const field = new Field(season);
  if (field.unchecked.length > 0) return field.unchecked.map((id) => checkTask(season.game, season.config, id));
  return field.hasMatches ? nextMatches(field) : nextTeamGames(field);
}

/** About how many episodes are still owed, the next round's included. It is 0 only when none is. */
export function episodesOwed(season: Season): number {
  const field = new Field(season);
  return field.unchecked.length + (field.hasMatches ? matchesOwed(field) : teamGamesOwed(field));
}
