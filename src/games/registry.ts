import { InputError, quote } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { matchName, resolveName } from "../core/names.js";
import { cogsguard } from "./cogsguard/index.js";
import { empire } from "./empire/index.js";

const BUILT_IN: readonly Game[] = [cogsguard, empire];
const games = [...BUILT_IN];

/** The built-in games, and then any that were added. */
export const GAMES: readonly Game[] = games;

export function findGame(name: unknown): Game {
  const names = games.map((game) => game.name);
  return games[names.indexOf(resolveName("game", name, names))];
}

/** Makes a user's game known by its name, in this thread. */
export function addGame(game: Game): void {
  const names = games.map(({ name }) => name);
  if (matchName(game.name, names) !== undefined) {
    throw new InputError(`There is a game named ${quote(game.name)} already. Choose another name.`);
  }
  games.push(game);
}

/** The browser app holds these games alone. */
export function isBuiltIn(name: string): boolean {
  return BUILT_IN.includes(findGame(name));
}
