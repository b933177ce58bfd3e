import { Kind } from "../../vocabulary.js";
import { BitPlane } from "../bit-plane.js";
import type { MapGrid } from "../grid.js";
import { cellsWhere, isOpen } from "./survey.js";

export function spotOf(plane: BitPlane, cell: number): number {
  return plane.spot(Math.floor(cell / plane.width), cell % plane.width);
}

/** The open cells of a map. */
export function planeOf(grid: MapGrid): BitPlane {
  const plane = new BitPlane(grid.width, grid.height);
  for (const cell of cellsWhere(grid, isOpen)) plane.add(spotOf(plane, cell), 1);
  return plane;
}

/** A map that is wall wherever the plane has no cell. */
export function gridOf(plane: BitPlane): MapGrid {
  const { width, height } = plane;
  const kindAt = (_: unknown, cell: number): Kind => (plane.has(spotOf(plane, cell)) ? Kind.Empty : Kind.Wall);
  return { width, height, cells: Uint8Array.from({ length: width * height }, kindAt) };
}
