import { readFileSync } from "node:fs";
import type { Replay } from "../../runtime/replay.js";
import { encodeReplay } from "../../runtime/replay-bytes.js";
import { withGame, withoutOtherWeights, withReplay } from "../../runtime/replay-page.js";
import { userGameScript } from "../policies/user-games.js";

/** This file lies one folder deeper in `src` than its bundle does in `dist`. */
const ROOT = new URL(import.meta.url.endsWith(".ts") ? "../../../" : "../../", import.meta.url);

function builtPage(name: string): string {
  return readFileSync(new URL(`dist/web/${name}.html`, ROOT), "utf8");
}

/** The built browser app. Given the name of a user's game, it holds that game's code too, or throws InputError. */
export function appPage(game?: string): string {
  const script = game === undefined ? undefined : userGameScript(game);
  return script === undefined ? builtPage("index") : withGame(builtPage("user-game"), script);
}

export function namesPage(path: string): boolean {
  return /\.html?$/i.test(path);
}

/** One page that plays a replay with no network. */
export function replayPage(replay: Replay): string {
  return withReplay(withoutOtherWeights(appPage(replay.game), replay.game), encodeReplay(replay, { gzip: true }));
}

/** What to write for a replay, by the ending of the file's name: a page, gzipped JSON, or JSON. */
export function replayFile(path: string, replay: Replay): string | Uint8Array {
  return namesPage(path) ? replayPage(replay) : encodeReplay(replay, { gzip: /\.gz$/i.test(path) });
}
