// Saves a replay as whatever its file's ending says: JSON, gzipped JSON, a page or a film.
import type { Env } from "../../runtime/env.js";
import type { Replay } from "../../runtime/replay.js";
import { checkFilm, FILM_ENDINGS, type FilmOptions, namesFilm, writeFilm } from "../films/film.js";
import { appPage, namesPage, replayFile } from "../server/app-page.js";
import { checkOutput, writeOutput } from "./files.js";

export const REPLAY_ENDINGS = [".json", ".gz", ".html", ".htm", ...FILM_ENDINGS];

/** Refuses what `saveReplay` would, before the episode is played. It may reset the env. */
export function checkReplayOutput(path: string, env: Env, options: FilmOptions): void {
  checkOutput(path, options.force ?? false);
  // This refuses a game that no browser can run.
  if (namesPage(path)) appPage(env.game.name);
  if (!namesFilm(path)) return;
  env.reset(0);
  checkFilm(path, env, options);
}

/** Returns any warnings. */
export async function saveReplay(path: string, replay: Replay, options: FilmOptions): Promise<string[]> {
  if (!namesFilm(path)) writeOutput(path, replayFile(path, replay), options.force ?? false);
  else if (!(await writeFilm(path, replay, options))) return [`${path} was stopped, so it skips to its last frame.`];
  return [];
}
