import { Strip } from "../../kernel/layout";
import { Kind, Sight } from "../../vocabulary";
import { Channel } from "../dense";
import { stripShift, stripWord } from "./strips";

/** `walls` has a row in each lane. The bit that `bits` picks is worth more than a wall's number, thanks to `FirstBit`. */
function writeFourCells(to: i32, walls: v128, bits: v128): void {
  v128.store(to, i32x4.min_u(v128.and(walls, bits), i32x4.splat(Kind.Wall)));
}

function writeRow(out: i32, row: i32, walls: v128, bits: v128): void {
  const offset = row * Sight.Width * Channel.Count;
  writeFourCells(out + offset, walls, bits);
  writeFourCells(out + (offset + 16), walls, i32x4.shl(bits, 4));
  writeFourCells(out + (offset + 32), walls, i32x4.shl(bits, 8));
}

function writeThreeRows(out: i32, first: i32, rows: v128, bits: v128): void {
  writeRow(out, first, i32x4.shuffle(rows, rows, 0, 0, 0, 0), bits);
  writeRow(out, first + 1, i32x4.shuffle(rows, rows, 1, 1, 1, 1), bits);
  writeRow(out, first + 2, i32x4.shuffle(rows, rows, 2, 2, 2, 2), bits);
}

function writeFourRows(out: i32, first: i32, rows: v128, bits: v128): void {
  writeThreeRows(out, first, rows, bits);
  writeRow(out, first + 3, i32x4.shuffle(rows, rows, 3, 3, 3, 3), bits);
}

/**
 * Writes a `dense` window with nothing in it but walls, and one cell too many. It has no loop, so that every offset
 * is a constant.
 */
export function writeWalls(out: i32, descriptor: i32, row: i32, column: i32): void {
  const top = stripWord(descriptor, row, column);
  const bits = i32x4.shl(i32x4.shl(i32x4(1, 2, 4, 8), Strip.FirstBit), stripShift(column));
  writeFourRows(out, 0, v128.load(top), bits);
  writeFourRows(out, 4, v128.load(top + 16), bits);
  writeThreeRows(out, 8, v128.load(top + 32), bits);
}
