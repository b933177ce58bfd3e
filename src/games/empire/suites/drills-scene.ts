// A drawing is a small map whose tiles may have marks: + for the policy's, - for the rival's, and then a capital letter
// that names the place, as in ".g+A".
import { mapLines } from "../../../core/map-text.js";
import { Random, Stream } from "../../../core/random.js";
import type { EmpireInput } from "../config/schema.js";
import { type Board, boardFor } from "../map/board.js";
import { axialRow, DIRECTIONS, fromAxial } from "../map/hex.js";
import { tilesByLine } from "../map/text.js";

type SeatInput = NonNullable<NonNullable<EmpireInput["start"]>["seats"]>[number];

interface Tools {
  /** The tile that a letter names. */
  at(letter: string): number[];
  /** A whole number for this attempt. Default aims turn with the map, so turning it alone would change little. */
  between(low: number, high: number): number;
}

interface Setting extends Pick<EmpireInput, "difficulty" | "cpu" | "agents"> {
  readonly own: SeatInput;
  readonly rival?: SeatInput;
}

const MARKS = /[-+A-Z]/g;

/** Where a tile goes when the board is turned by `way` sixths, and from the seventh way on also mirrored. */
function carried(board: Board, tile: number, way: number): number {
  const { radius } = board;
  const centreRow = axialRow([radius, radius]);
  let [q, r] = [board.columns[tile] - radius, axialRow(board.hexOf(tile)) - centreRow];
  if (way >= DIRECTIONS) [q, r] = [r, q];
  for (let turn = 0; turn < way % DIRECTIONS; turn++) [q, r] = [-r, q + r];
  return board.tileAt(...fromAxial(q + radius, r + centreRow));
}

/** Gives the config of each attempt, in which the policy has seat 0. */
export function scenes(drawing: string, set: (tools: Tools) => Setting): (attempt: number) => EmpireInput {
  return (attempt) => {
    const board = boardFor("small");
    const lines = tilesByLine(board);
    const drawn = mapLines(drawing).flatMap(({ text }) => text.split(/\s+/));
    const words: string[] = [];
    for (const [place, tile] of lines.flat().entries()) words[carried(board, tile, attempt)] = drawn[place];
    const marked = (mark: string): number[][] =>
      words.flatMap((word, tile) => (word.includes(mark) ? [[...board.hexOf(tile)]] : []));
    const random = new Random().seed(attempt, Stream.Map);
    const { own, rival, ...keys } = set({
      at: (letter) => marked(letter)[0],
      between: (low, high) => low + random.below(high - low + 1),
    });
    const seats = [
      { ...own, tiles: marked("+") },
      { ...rival, tiles: marked("-") },
    ];
    const map = lines.map((tiles) => tiles.map((tile) => words[tile].replace(MARKS, "")).join(" ")).join("\n");
    return { difficulty: "easy", ...keys, map, start: { seats } };
  };
}
