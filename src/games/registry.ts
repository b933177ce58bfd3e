import { InputError, quote } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { matchName, resolveName } from "../core/names.js";
import { cogsguard } from "./cogsguard/index.js";
import { empire } from "./empire/index.js";

const BUILT_IN: readonly Game[] = [cogsguard, empire];
const games = [...BUILT_IN];
const gameNames = (): string[] => games.map(({ name }) => name);

/** The built-in games, and then any that were added. */
export const GAMES: readonly Game[] = games;

export const isBuiltInGame = (game: Game): boolean => BUILT_IN.includes(game);

export function findGame(name: unknown): Game {
  const names = gameNames();
  return games[names.indexOf(resolveName("game", name, names))];
}

/** Makes a user's game known by its name, in this thread. */
export function addGame(game: Game): void {
  if (matchName(game.name, gameNames()) !== undefined) {
    throw new InputError(`There is a game named ${quote(game.name)} already. Choose another name.`);
  }
  games.push(game);
}

/** The game that a replay names. A replay never says where a user's game lies, so the error says how to give it. */
export function findReplayGame(name: string): Game {
  if (matchName(name, gameNames()) !== undefined) return findGame(name);
  throw new InputError(
    `Unknown game ${quote(name)}. To open the replay of a game that is not built in, run: marchland replay FILE --game path/to/game.ts`,
  );
}
