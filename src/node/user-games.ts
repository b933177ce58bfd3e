import { delimiter } from "node:path";
import { isPlainObject } from "../core/config.js";
import { InputError, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { addGame } from "../games/registry.js";
import { checkInput } from "./files.js";

const REQUIRED: readonly (keyof Game)[] = [
  "name",
  "title",
  "summary",
  "rulesVersion",
  "schema",
  "presets",
  "policies",
  "defaultPolicy",
  "benchActionCount",
  "resolveConfig",
  "shape",
  "createArena",
  "summarise",
];

function checkGame(exported: unknown): Game {
  if (!isPlainObject(exported)) throw new InputError("The module must export a game by default.");
  const missing = REQUIRED.filter((key) => exported[key] === undefined);
  if (missing.length > 0) throw new InputError(`Its game lacks ${missing.join(", ")}.`);
  if (typeof exported.name !== "string" || !/^[a-z][a-z0-9]*$/.test(exported.name)) {
    throw new InputError("The name of its game must be one word in lower case.");
  }
  return exported as unknown as Game;
}

/**
 * Adds the games of the modules that MARCHLAND_GAMES lists. Every thread calls it once, and inherits the variable.
 * Replays and runs hold only a game's name, so that opening a stranger's file never runs code.
 */
export async function loadUserGames(): Promise<void> {
  const paths = (process.env.MARCHLAND_GAMES ?? "").split(delimiter).map((path) => path.trim());
  for (const path of paths.filter((path) => path !== "")) {
    within("MARCHLAND_GAMES", () => checkInput(path));
    const module = await (await import("./user-module.js")).importFile(path);
    within(path, () => addGame(checkGame(module.default)));
  }
}
