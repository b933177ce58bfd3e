import { mean, sum } from "../../core/lists.js";
import { type Field, hasFailed, verdictOn } from "./field.js";
import type { LeagueResult, LeagueTask } from "./records.js";
import { anchorsOf, soloTask, teamTask } from "./tasks.js";

const DEFAULT_GAMES = 20;
/** The part of an entry's games in which it is a guest. */
const GUEST_SHARE = 0.4;
/** Its multiples, less their whole parts, are evenly spread however many of them are taken. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The draws that everyone plays alone, and those that each entry plays again as a guest. */
export function drawsOf({ games = DEFAULT_GAMES, table }: Field): { solo: number[]; guest: number[] } {
  const guest = table.agentCount > 1 ? Math.floor(games * GUEST_SHARE) : 0;
  return { solo: [...Array(games - guest).keys()], guest: [...Array(guest).keys()] };
}

/** By draw, a player's episodes alone. */
export function solosOf(field: Field, player: string): Map<number | undefined, LeagueResult> {
  const solos = field.gamesOf(player).filter(({ task }) => task.kind === "solo");
  return new Map(solos.map((result) => [result.task.draw, result]));
}

/** An entry's episodes as a guest, without those that the host's failure cut short. */
export function visitsOf(field: Field, guest: string): LeagueResult[] {
  return field.gamesOf(guest).filter((game) => game.task.kind === "team" && !hasFailed(game, game.task.players[1]));
}

function solosOwed(field: Field, ids: readonly string[]): LeagueTask[] {
  if (ids.length === 0) return [];
  return [...ids, ...anchorsOf(field.season.game).map(({ policy }) => policy)].flatMap((player) => {
    const played = solosOf(field, player);
    const draws = drawsOf(field).solo.filter((draw) => !played.has(draw));
    return draws.map((draw) => soloTask(field.table, player, draw));
  });
}

/** On each draw the guests go a different way along the hosts, weakest first, so that each meets weak and strong ones. */
function visitsOwed(field: Field): LeagueTask[] {
  const ranked = field.playing
    .map((id) => ({ id, solos: solosOf(field, id) }))
    .map((entry) => ({ ...entry, score: mean([...entry.solos.values()].map(({ scores }) => scores[0])) }))
    .sort((a, b) => a.score - b.score);
  const hosts = ranked.filter(({ id }) => verdictOn(field.failuresOf(id, field.allGamesOf(id))) === undefined);
  return ranked.flatMap(({ id }, rank) => {
    const played = new Set(visitsOf(field, id).map(({ task }) => task.draw));
    const tried = new Set(field.gamesOf(id).map(({ task }) => `${task.draw} ${task.players[1]}`));
    const draws = drawsOf(field).guest.filter((draw) => !played.has(draw));
    return draws.flatMap((draw) => {
      const open = hosts.filter(
        (host) => host.id !== id && !host.solos.get(draw)?.failure && !tried.has(`${draw} ${host.id}`),
      );
      if (open.length === 0) return [];
      const host = open[(rank + Math.floor((((draw + 1) * GOLDEN_RATIO) % 1) * open.length)) % open.length];
      return [teamTask(field.table, id, host.id, draw)];
    });
  });
}

/** Everyone plays alone first, since that shows who can host. */
export function nextTeamGames(field: Field): LeagueTask[] {
  const solos = solosOwed(field, field.playing);
  return solos.length > 0 ? solos : visitsOwed(field);
}

export function teamGamesOwed(field: Field): number {
  const ids = [...field.playing, ...field.unchecked];
  const solos = solosOwed(field, ids).length;
  if (solos === 0) return visitsOwed(field).length;
  const visits = ids.length > 1 ? drawsOf(field).guest.length : 0;
  return solos + sum(ids.map((id) => Math.max(0, visits - visitsOf(field, id).length)));
}
