import { setImmediate } from "node:timers/promises";
import { OptionError, option, quote, within } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { findReplayGame } from "../../games/registry.js";
import type { Env } from "../../runtime/env.js";
import type { Replay } from "../../runtime/replay.js";
import { Playback } from "../../runtime/replay-playback.js";
import { writeOutputBy } from "../files/files.js";
import { Camera, pictureOf } from "./camera.js";
import type { Encoder, Reel } from "./encoder.js";
import { GIF } from "./gif.js";
import { MP4 } from "./mp4.js";

const DEFAULT_FPS = 20;
const LEAST_FPS = 0.1;
/** By default, a film of any replay has at most this many frames after its first. */
const USUAL_FRAMES = 600;

const ENCODERS: Readonly<Record<string, Encoder>> = { ".gif": GIF, ".mp4": MP4 };
export const FILM_ENDINGS = Object.keys(ENCODERS);

export interface FilmOptions {
  /** Frames a second, and ticks a frame. */
  readonly fps?: number;
  readonly every?: number;
  readonly force?: boolean;
  /** If it aborts while the film is made, the film skips to its last frame. */
  readonly signal?: AbortSignal;
}

function endingOf(path: string): string {
  return FILM_ENDINGS.find((ending) => path.toLowerCase().endsWith(ending)) ?? "";
}

export function namesFilm(path: string): boolean {
  return endingOf(path) !== "";
}

/** Refuses a film that could not be made of an env's episodes. Call it before they are played. */
export function checkFilm(path: string, env: Env, { fps = DEFAULT_FPS, every = 1 }: FilmOptions): void {
  const ending = endingOf(path);
  const { mostFps, check } = ENCODERS[ending];
  if (!(typeof fps === "number" && fps >= LEAST_FPS && fps <= mostFps)) {
    throw new OptionError(option("fps"), ` must be from ${LEAST_FPS} to ${mostFps} for ${ending}, not ${quote(fps)}.`);
  }
  if (!(Number.isInteger(every) && every >= 1 && every <= LIMITS.steps)) {
    throw new OptionError(option("every"), ` must be a whole number from 1 to ${LIMITS.steps}, not ${quote(every)}.`);
  }
  within(path, () => {
    pictureOf(env);
    check?.();
  });
}

/** Writes a replay as the kind of film that the path's ending names. Tells whether the signal let it show all. */
export async function writeFilm(path: string, replay: Replay, options: FilmOptions): Promise<boolean> {
  const playback = new Playback(replay, findReplayGame(replay.game));
  checkFilm(path, playback.env, options);
  const { fps = DEFAULT_FPS, every = Math.ceil(replay.steps / USUAL_FRAMES), force = false } = options;
  // A signal that stopped the episode does not stop its saving too.
  const signal = options.signal?.aborted ? undefined : options.signal;
  const camera = new Camera(playback.env, replay.steps);
  let isWhole = true;

  async function* frames(): Reel["frames"] {
    while (!playback.done) {
      yield { picture: camera.shoot(), isLast: false };
      // Signals are heard only between turns of the event loop.
      await setImmediate();
      for (let tick = 0; tick < every && !playback.done; tick++) playback.step();
      if (signal?.aborted && !playback.done) isWhole = false;
      while (!isWhole && !playback.done) playback.step();
    }
    yield { picture: camera.shoot(), isLast: true };
  }

  const { width, height } = camera.frame;
  const reel = { width, height, fps, frames: frames() };
  await writeOutputBy(path, (draft) => ENCODERS[endingOf(path)].write(draft, reel), force);
  return isWhole;
}
