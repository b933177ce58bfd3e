import { type Picture, SQUARE } from "../../core/picture.js";

/** In dots, with the gap to the next letter. */
export const LETTER_WIDTH = 4;
export const LETTER_HEIGHT = 5;

/** The few signs that a caption needs. Each digit is a row of three dots, as bits. */
const GLYPHS: Readonly<Record<string, string>> = {
  0: "75557",
  1: "26227",
  2: "71747",
  3: "71717",
  4: "55711",
  5: "74717",
  6: "74757",
  7: "71122",
  8: "75757",
  9: "75717",
  C: "34443",
  E: "74647",
  I: "72227",
  K: "55655",
  O: "25552",
  R: "65655",
  S: "34216",
  T: "72222",
  ".": "00002",
  "/": "11244",
};

/** Writes from a top left corner, in square dots of `dot` pixels. */
export function write(picture: Picture, text: string, left: number, top: number, dot: number, colour: number): void {
  for (const [at, sign] of [...text].entries()) {
    for (const [row, bits] of [...(GLYPHS[sign] ?? "")].entries()) {
      for (const column of [0, 1, 2].filter((each) => Number(bits) & (4 >> each))) {
        const x = left + (at * LETTER_WIDTH + column + 0.5) * dot;
        picture.draw(SQUARE, x, top + (row + 0.5) * dot, dot / 2, colour);
      }
    }
  }
}
