// Players whose true strength is known, for the tests and the benchmarks.
import type { Game } from "../../../core/game.js";
import { avalanche } from "../../../core/hash.js";
import { mean, sum } from "../../../core/lists.js";
import type { LeagueTask } from "../records.js";
import { anchorsOf } from "../tasks.js";
import type { Play } from "./seasons.js";

export type Truth = Readonly<Record<string, number>>;

/** From 0 to 1, and the same for the same text. */
export function luckOf(text: string): number {
  return ([...text].reduce((hash, letter) => avalanche(hash + letter.charCodeAt(0)), 1) >>> 0) / 2 ** 32;
}

/** `count` players evenly spread from `least` to `most`, whose ids say nothing of their order. */
export function graded(count: number, least: number, most: number, prefix = "e"): Truth {
  const ids = Array.from({ length: count }, (_, at) => `${prefix}${at}`).sort((a, b) => luckOf(a) - luckOf(b));
  return Object.fromEntries(ids.map((id, at) => [id, least + ((most - least) * at) / Math.max(1, count - 1)]));
}

/**
 * Matches that follow the Elo scale, in which each side wins as often as its player's odds say. In a part `lopsided`
 * of the draws both games of a pair have the same luck, as on a map that favours one side.
 */
export function simulatedMatches(game: Game, truth: Truth, secret: number, lopsided = 0.5): Play {
  const ratings = { ...Object.fromEntries(anchorsOf(game).map(({ policy, rating }) => [policy, rating])), ...truth };
  return ({ id, players, seats, sides = [], draw }: LeagueTask) => {
    const owners = sides.map(([agent]) => seats[agent]);
    const odds = owners.map((player) => 10 ** ((ratings[players[player]] ?? 1500) / 400));
    const luck = luckOf(luckOf(`${secret} map ${draw}`) < lopsided ? `${secret} ${draw}` : `${secret} ${id}`);
    const winner = owners[odds.findIndex((_, side) => luck * sum(odds) < sum(odds.slice(0, side + 1)))];
    return { scores: [1 - winner, winner] };
  };
}

/** A team scores its agents' mean skill, give or take 0.1 for the map and 0.1 for the episode. */
export function simulatedTeams(truth: Truth, secret: number): Play {
  return ({ id, players, seats, draw }) => {
    const luck = (luckOf(`${secret} ${draw}`) + luckOf(`${secret} ${id}`) - 1) / 5;
    return { scores: players.map(() => mean(seats.map((player) => truth[players[player]] ?? 0.5)) + luck) };
  };
}
