import { MAP_LIMITS } from "../config/schema.js";
import { Kind } from "../vocabulary.js";
import type { MapGrid } from "./grid.js";

/** Where `copyMap` put the agents and buildings of its last map, in reading order. */
export const thingCells = new Int32Array(MAP_LIMITS.buildings + MAP_LIMITS.agents);

/** Whether any byte is neither empty nor wall. A wall's number is odd, so its lowest bit gives all the others. */
function hasThing(kinds: number): boolean {
  return kinds !== Math.imul(kinds & 0x0101_0101, Kind.Wall);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Copies a map into a wider grid, four cells at a time. It lists `thingCells`, and returns their number. */
export function copyMap({ width, height, cells }: MapGrid, grid: Uint8Array, corner: number, stride: number): number {
  const source = viewOf(cells);
  const target = viewOf(grid);
  let count = 0;
  for (let row = 0; row < height; row++) {
    const end = (row + 1) * width;
    const shift = corner + row * (stride - width);
    for (let first = row * width; first < end; first += 4) {
      if (first + 4 <= end) {
        const kinds = source.getInt32(first, true);
        target.setInt32(first + shift, kinds, true);
        if (!hasThing(kinds)) continue;
      }
      for (let cell = first; cell < Math.min(first + 4, end); cell++) {
        grid[cell + shift] = cells[cell];
        if (hasThing(cells[cell])) thingCells[count++] = cell + shift;
      }
    }
  }
  return count;
}
