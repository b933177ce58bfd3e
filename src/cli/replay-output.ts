// The file that `run --replay` and `replay --out` write.
import type { SummaryLine } from "../core/game.js";
import { REPLAY_ENDINGS, saveReplay } from "../node/files/save-replay.js";
import { type FilmOptions, namesFilm } from "../node/films/film.js";
import type { Replay } from "../runtime/replay.js";
import { reportError, warn, warnOfNoEffect } from "./output.js";
import { warnOfEnding } from "./save.js";
import { stopped } from "./stopping.js";

export type ReplayOutputOptions = Omit<FilmOptions, "signal">;

export function warnOfReplayOutput(flag: string, path: string | undefined, options: ReplayOutputOptions): void {
  warnOfEnding(path, { flag, format: "plain JSON", endings: REPLAY_ENDINGS });
  if (path !== undefined && namesFilm(path)) return;
  for (const name of ["fps", "every"] as const) {
    if (options[name] !== undefined) warnOfNoEffect(`--${name}`, `no .gif or .mp4 is given to ${flag}`);
  }
}

/** Returns the summary's line for the file, if it could be written. A failure is reported, and costs no other output. */
export async function saveReplayOutput(
  path: string,
  replay: Replay,
  options: ReplayOutputOptions,
): Promise<SummaryLine[]> {
  try {
    for (const warning of await saveReplay(path, replay, { ...options, signal: stopped })) warn(warning);
    return [[namesFilm(path) ? "Film" : "Replay", path]];
  } catch (error) {
    reportError(error);
    return [];
  }
}
