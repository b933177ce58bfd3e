import { appendFileSync } from "node:fs";
import { applyPalette, GIFEncoder, type Palette, quantize } from "gifenc/dist/gifenc.esm.js";
import { CHANNELS } from "./camera.js";
import type { Encoder } from "./encoder.js";

/** The index of a pixel that stays as it was, which makes a frame of a still board tiny. */
const UNCHANGED = 0;
const MOST_COLOURS = 255;
const KEEP_FRAME = 1;
/** A GIF counts time in hundredths of a second. */
const TIME_UNIT_MS = 10;
/** It loops, so its end needs time to be seen. */
const LAST_FRAME_MS = 2000;

/** Indexes the pixels that differ from `shown` by their exact colours, unless there are too many. */
function indexExactly(pixels: Uint8Array, shown: Int32Array, indexes: Uint8Array): Palette | undefined {
  const colours = new Map<number, number>();
  for (let pixel = 0, at = 0; pixel < indexes.length; pixel++, at += CHANNELS) {
    const colour = (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
    indexes[pixel] = UNCHANGED;
    if (colour === shown[pixel]) continue;
    shown[pixel] = colour;
    if (!colours.has(colour) && colours.set(colour, colours.size + 1).size > MOST_COLOURS) return undefined;
    indexes[pixel] = colours.get(colour) ?? UNCHANGED;
  }
  return [...colours.keys()].map((colour) => [colour >> 16, (colour >> 8) & 0xff, colour & 0xff]);
}

/** Indexes every pixel by the nearest of a few colours. None is then known to be shown exactly. */
function indexRoughly(pixels: Uint8Array, shown: Int32Array, indexes: Uint8Array): Palette {
  const rgba = new Uint8Array(indexes.length * 4);
  for (let at = 0; at < pixels.length; at++) rgba[at + Math.floor(at / CHANNELS)] = pixels[at];
  const palette = quantize(rgba, MOST_COLOURS);
  indexes.set(applyPalette(rgba, palette).map((index) => index + 1));
  shown.fill(-1);
  return palette;
}

export const GIF: Encoder = {
  // Browsers show any shorter frame for a tenth of a second.
  mostFps: 50,

  async write(path, { width, height, fps, frames }) {
    const gif = GIFEncoder({ auto: false });
    const shown = new Int32Array(width * height).fill(-1);
    const indexes = new Uint8Array(width * height);
    // Rounding each frame's start, and not its length, keeps the speed right.
    const startOf = (frame: number): number => TIME_UNIT_MS * Math.round((frame * 1000) / fps / TIME_UNIT_MS);
    let count = 0;
    gif.writeHeader();
    for await (const { picture, isLast } of frames) {
      const colours = indexExactly(picture.pixels, shown, indexes) ?? indexRoughly(picture.pixels, shown, indexes);
      gif.writeFrame(indexes, width, height, {
        first: count === 0,
        palette: [[0, 0, 0], ...colours],
        delay: Math.max(startOf(count + 1) - startOf(count), isLast ? LAST_FRAME_MS : 0),
        transparent: count > 0,
        transparentIndex: UNCHANGED,
        dispose: KEEP_FRAME,
      });
      if (isLast) gif.finish();
      appendFileSync(path, gif.bytesView());
      gif.reset();
      count++;
    }
  },
};
