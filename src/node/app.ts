import { readFileSync } from "node:fs";
import { InputError } from "../core/errors.js";
import { isBuiltIn } from "../games/registry.js";
import type { Replay } from "../runtime/replay.js";
import { encodeReplay } from "../runtime/replay-bytes.js";
import { withReplay } from "../runtime/replay-page.js";

/** The built browser app. The path is the same from `src/node` and from `dist/chunks`. */
export function appPage(): string {
  return readFileSync(new URL("../../dist/web/index.html", import.meta.url), "utf8");
}

/** Refuses a game that the browser app does not hold. */
export function checkInApp(game: string): void {
  if (isBuiltIn(game)) return;
  throw new InputError(`The browser app cannot show ${game}. Use --watch, and save replays as .json or .json.gz.`);
}

export function namesPage(path: string): boolean {
  return /\.html?$/i.test(path);
}

/** One page that plays a replay with no network. */
export function replayPage(replay: Replay): string {
  checkInApp(replay.game);
  return withReplay(appPage(), encodeReplay(replay, { gzip: true }));
}

/** What to write for a replay, by the ending of the file's name: a page, gzipped JSON, or JSON. */
export function replayFile(path: string, replay: Replay): string | Uint8Array {
  return namesPage(path) ? replayPage(replay) : encodeReplay(replay, { gzip: /\.gz$/i.test(path) });
}
