// A map with one bit a cell, laid out by `Strip`. It has the walls for `dense`, and all that is not empty for `tokens`.
import { setting, word } from "../../kernel/assembly/memory";
import { Descriptor, Setting, Strip } from "../../kernel/layout";
import { Kind, Sight } from "../../vocabulary";

function stripBytes(): i32 {
  return (setting(Setting.Height) + 2 * Sight.Radius) * 4;
}

/** The address of the word of the strip that starts nearest before a cell of the padded grid. */
export function stripWord(descriptor: i32, row: u32, column: u32): i32 {
  return word(descriptor, Descriptor.Strips) + (column / Strip.Columns) * stripBytes() + row * 4;
}

/** How far that cell's bit is past `Strip.FirstBit`. */
export function stripShift(column: u32): i32 {
  return column % Strip.Columns;
}

/** Flips a cell of the padded grid, in both of the strips that have it. */
export function flipCell(descriptor: i32, row: i32, column: i32): void {
  const at = stripWord(descriptor, row, column);
  const before = at - stripBytes();
  const bit = (1 << Strip.FirstBit) << stripShift(column);
  store<i32>(at, load<i32>(at) ^ bit);
  store<i32>(before, load<i32>(before) ^ (bit << Strip.Columns));
}

function kindsFrom(cell: i32, least: i32): i32 {
  return i8x16.bitmask(i8x16.ge_s(v128.load(cell), i8x16.splat(<i8>least)));
}

/** Notes the cells that never change. A wall has the highest `Kind`, and the buildings lie between it and an agent. */
export function fillStrips(descriptor: i32): void {
  const stride = setting(Setting.Stride);
  const least = setting(Setting.WritesTokens) ? Kind.Agent + 1 : Kind.Wall;
  let to = word(descriptor, Descriptor.Strips);
  for (let column = 0; column < stride - 2 * Sight.Radius; column += Strip.Columns) {
    let cell = word(descriptor, Descriptor.Grid) + column;
    for (const end = to + stripBytes(); to < end; to += 4, cell += stride)
      store<i32>(to, (kindsFrom(cell, least) | (kindsFrom(cell + 16, least) << 16)) << Strip.FirstBit);
  }
}
