// Tokens list cells by their distance from the centre in moves, then in reading order. This is "sight order".
import { Sight } from "../../vocabulary";

/** A window row is looked up in two parts, which keeps the tables in the fastest cache. */
const LOW_COLUMNS = 6;
const LOW_PATTERNS = 1 << LOW_COLUMNS;
const HIGH_PATTERNS = 1 << (Sight.Width - LOW_COLUMNS);
const ROW_TABLE_BYTES = (LOW_PATTERNS + HIGH_PATTERNS) * 16;

/** For each row and each pattern of occupied columns: those cells as 128 bits in sight order. */
const patterns = <i32>memory.data(Sight.Width * ROW_TABLE_BYTES, 16);
/** By place in sight order: the cell's offset on the layer from the window's corner, and its location byte. */
export const layerOffsets = <i32>memory.data(Sight.Cells * 4);
export const locations = <i32>memory.data(Sight.Cells);

function markPatterns(table: i32, count: i32, columnBit: i32, place: i32): void {
  for (let pattern = 0; pattern < count; pattern++) {
    const byte = table + pattern * 16 + (place >> 3);
    if ((pattern >> columnBit) & 1) store<u8>(byte, <i32>load<u8>(byte) | (1 << (place & 7)));
  }
}

export function prepareSightOrder(stride: i32): void {
  let place = 0;
  for (let distance = 0; distance <= 2 * Sight.Radius; distance++) {
    for (let cell = 0; cell < Sight.Cells; cell++) {
      const row = cell / Sight.Width;
      const column = cell % Sight.Width;
      if (abs(row - Sight.Radius) + abs(column - Sight.Radius) !== distance) continue;
      const table = patterns + row * ROW_TABLE_BYTES;
      if (column < LOW_COLUMNS) markPatterns(table, LOW_PATTERNS, column, place);
      else markPatterns(table + LOW_PATTERNS * 16, HIGH_PATTERNS, column - LOW_COLUMNS, place);
      store<i32>(layerOffsets + place * 4, (row * stride + column) * 4);
      store<u8>(locations + place, row * 16 + column);
      place++;
    }
  }
}

/** The occupied cells of the window whose corner is at this address of the grid, as bits in sight order. */
export function occupiedCells(corner: i32, stride: i32): v128 {
  let occupied = i32x4.splat(0);
  let from = corner;
  for (let table = patterns; table < patterns + Sight.Width * ROW_TABLE_BYTES; table += ROW_TABLE_BYTES) {
    const columns = i8x16.bitmask(i8x16.gt_s(v128.load(from), i32x4.splat(0)));
    const low = v128.load(table + (columns & (LOW_PATTERNS - 1)) * 16);
    const high = v128.load(table + ((columns >> LOW_COLUMNS) & (HIGH_PATTERNS - 1)) * 16, LOW_PATTERNS * 16);
    occupied = v128.or(occupied, v128.or(low, high));
    from += stride;
  }
  return occupied;
}
