import { deflateRawSync } from "node:zlib";
import { isPlainObject } from "../core/config.js";
import { InputError } from "../core/errors.js";
import type { ConfigInput, Game } from "../core/game.js";
import { findGame, GAMES } from "../games/registry.js";
import { appPage, checkInApp } from "../node/app.js";
import { type ConfigOptions, loadConfig } from "./config-options.js";
import { type ServeOptions, serve } from "./serve.js";

/** A config as the `key=value` settings that the app's address takes. */
function settingsOf(value: unknown, path: readonly string[]): string[] {
  if (isPlainObject(value)) return Object.entries(value).flatMap(([key, inner]) => settingsOf(inner, [...path, key]));
  return [`${path.join(".")}=${typeof value === "string" ? value : JSON.stringify(value)}`];
}

/** The start screen's choices, as docs/browser.md describes them. */
function choicesOf(game: Game, { map, ...config }: ConfigInput): URLSearchParams {
  const choices = new URLSearchParams({ game: game.name });
  for (const setting of settingsOf(config, [])) {
    const preset = Object.keys(game.presets).find((name) => settingsOf(game.presets[name], [])[0] === setting);
    if (preset === undefined) choices.append("set", setting);
    else choices.set("preset", preset);
  }
  if (typeof map === "string") choices.set("map", deflateRawSync(map).toString("base64url"));
  return choices;
}

export async function playCommand(gameName: string | undefined, options: ConfigOptions & ServeOptions): Promise<void> {
  if (gameName === undefined) {
    if ((options.config ?? options.set ?? options.map) !== undefined) {
      throw new InputError(`Name the game that the config is for, as in "marchland play ${GAMES[0].name}".`);
    }
    return serve(appPage(), "", options);
  }
  const game = findGame(gameName);
  checkInApp(game.name);
  return serve(appPage(), `#${choicesOf(game, loadConfig(game, options))}`, options);
}
