import type { Game } from "../core/game.js";
import { resolveName } from "../core/names.js";
import { cogsguard } from "./cogsguard/index.js";
import { empire } from "./empire/index.js";

export const GAMES: readonly Game[] = [cogsguard, empire];

export function findGame(name: unknown): Game {
  const names = GAMES.map((game) => game.name);
  return GAMES[names.indexOf(resolveName("game", name, names))];
}
