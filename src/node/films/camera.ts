import { InputError } from "../../core/errors.js";
import { Picture } from "../../core/picture.js";
import { sidesOf } from "../../core/sides.js";
import type { Env } from "../../runtime/env.js";
import { LETTER_HEIGHT, LETTER_WIDTH, write } from "./lettering.js";

export const CHANNELS = 3;
/** Players blur what they enlarge, so a small picture is first enlarged to about this many pixels. */
const LEAST_SIDE = 480;
/** Past this, many players refuse H.264. */
const MOST_SIDE = 4000;
/** The caption's dots are a pixel for every so many of the picture's width, and its margin is in dots. */
const PIXELS_A_DOT = 220;
const LEAST_DOT = 2;
const MARGIN = 2;
const INK = 0xe6edf3;

/** Refuses a game that has no picture, or a wrong one. */
export function pictureOf({ game, simulation }: Env): Picture {
  if (simulation.picture === undefined) {
    throw new InputError(
      `${game.title} has no picture to film. Give its simulation a picture(), or save the replay as .html or .json.`,
    );
  }
  const picture = simulation.picture();
  const isSide = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= MOST_SIDE;
  const { width = 0, height = 0, pixels }: Partial<Picture> = picture ?? {};
  if (isSide(width) && isSide(height) && pixels?.length === width * height * CHANNELS) return picture;
  throw new InputError(
    `The picture() of ${game.title} must give a "width" and a "height" from 1 to ${MOST_SIDE}, and "pixels" with ${CHANNELS} bytes for each.`,
  );
}

function even(size: number): number {
  return size + (size % 2);
}

function widened(row: Uint8Array, zoom: number): Uint8Array {
  if (zoom === 1) return row;
  const wide = new Uint8Array(row.length * zoom);
  for (let at = 0; at < wide.length; at++)
    wide[at] = row[Math.floor(at / CHANNELS / zoom) * CHANNELS + (at % CHANNELS)];
  return wide;
}

/** Makes the frames of a film: an env's picture, over a line with its tick and the score of each side. */
export class Camera {
  /** Every shot overwrites it. Its sides are even, as H.264 needs. */
  readonly frame: Picture;
  private readonly board: Pick<Picture, "width" | "height">;
  private readonly zoom: number;
  private readonly dot: number;
  private readonly scorers: readonly number[];

  constructor(
    private readonly env: Env,
    private readonly lastTick: number,
  ) {
    const { width, height } = pictureOf(env);
    const sides = sidesOf(env.game, env.config, env.agentCount);
    this.scorers = sides.length > 0 ? sides.map(({ agents }) => agents[0]) : [0];
    this.board = { width, height };
    this.zoom = Math.max(1, Math.floor(LEAST_SIDE / Math.max(width, height)));
    const dots = this.caption().length * LETTER_WIDTH + 2 * MARGIN;
    this.dot = Math.max(LEAST_DOT, Math.floor((width * this.zoom) / Math.max(PIXELS_A_DOT, dots)));
    this.frame = new Picture(
      even(Math.max(width * this.zoom, Math.min(MOST_SIDE, dots * this.dot))),
      even(height * this.zoom + (LETTER_HEIGHT + 2 * MARGIN) * this.dot),
    );
  }

  shoot(): Picture {
    const { frame, dot, zoom } = this;
    const { width, height, pixels } = pictureOf(this.env);
    if (width !== this.board.width || height !== this.board.height) {
      throw new InputError(
        `The picture() of ${this.env.game.title} changes its size at tick ${this.env.tick}. A film needs one size.`,
      );
    }
    const left = (frame.width - width * zoom) >> 1;
    for (let y = 0; y < height; y++) {
      const row = widened(pixels.slice(y * width * CHANNELS, (y + 1) * width * CHANNELS), zoom);
      for (let copy = 0; copy < zoom; copy++)
        frame.pixels.set(row, ((y * zoom + copy) * frame.width + left) * CHANNELS);
    }
    frame.pixels.fill(0, height * zoom * frame.width * CHANNELS);
    write(frame, this.caption(), MARGIN * dot, height * zoom + MARGIN * dot, dot, INK);
    return frame;
  }

  /** It keeps its length, so that nothing in it jumps. */
  private caption(): string {
    const { env, lastTick } = this;
    const scores = this.scorers.map((agent) => env.simulation.score(agent).toFixed(3));
    return `TICK ${String(env.tick).padStart(String(lastTick).length)}/${lastTick}   SCORE ${scores.join(" ")}`;
  }
}
