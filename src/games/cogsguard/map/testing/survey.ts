// Measures and checks a map in the plainest way, sharing no code with the generator.
import { Kind } from "../../vocabulary.js";
import type { MapGrid } from "../grid.js";

const AURA_RADIUS = 10;
const WALK = 12;
const RIM_RINGS = 10;
const NEAR = 25;
const SCATTERED = [
  Kind.Junction,
  Kind.CarbonExtractor,
  Kind.OxygenExtractor,
  Kind.GermaniumExtractor,
  Kind.SiliconExtractor,
];

export function cellsWhere(grid: MapGrid, holds: (kind: Kind) => boolean): number[] {
  const found: number[] = [];
  for (let cell = 0; cell < grid.cells.length; cell++) if (holds(grid.cells[cell])) found.push(cell);
  return found;
}

export const isBuilding = (kind: Kind): boolean => !isOpen(kind) && kind !== Kind.Wall;
export const isOpen = (kind: Kind): boolean => kind === Kind.Empty || kind === Kind.Agent;
const cellsOf = (grid: MapGrid, wanted: Kind): number[] => cellsWhere(grid, (kind) => kind === wanted);

export function distanceBetween({ width }: MapGrid, from: number, to: number): number {
  return Math.max(Math.abs(Math.floor(from / width) - Math.floor(to / width)), Math.abs((from % width) - (to % width)));
}

/** The cells of the map within `radius` of `centre`, itself included. */
export function square({ width, height }: MapGrid, centre: number, radius: number): number[] {
  const row = Math.floor(centre / width);
  const column = centre % width;
  const cells: number[] = [];
  for (let y = Math.max(0, row - radius); y <= Math.min(height - 1, row + radius); y++) {
    for (let x = Math.max(0, column - radius); x <= Math.min(width - 1, column + radius); x++)
      cells.push(y * width + x);
  }
  return cells;
}

function beside({ width, cells }: MapGrid, cell: number): number[] {
  const sides: number[] = [];
  if (cell >= width) sides.push(cell - width);
  if (cell + width < cells.length) sides.push(cell + width);
  if (cell % width > 0) sides.push(cell - 1);
  if (cell % width < width - 1) sides.push(cell + 1);
  return sides;
}

/** Marks with 1 the open cells within `steps` of an open start. */
export function walk(grid: MapGrid, starts: number[], steps = Number.POSITIVE_INFINITY): Uint8Array {
  const seen = new Uint8Array(grid.cells.length);
  let candidates = starts;
  for (let step = 0; step <= steps && candidates.length > 0; step++) {
    const next: number[] = [];
    for (const cell of candidates) {
      if (seen[cell] || !isOpen(grid.cells[cell])) continue;
      seen[cell] = 1;
      next.push(...beside(grid, cell));
    }
    candidates = next;
  }
  return seen;
}

/** The open cells that an agent cannot walk to, and the buildings that it cannot bump. */
export function cutOff(grid: MapGrid): number[] {
  const seen = walk(grid, [grid.cells.indexOf(Kind.Agent)]);
  return [
    ...cellsWhere(grid, isOpen).filter((cell) => !seen[cell]),
    ...cellsWhere(grid, isBuilding).filter((cell) => !beside(grid, cell).some((side) => seen[side])),
  ];
}

/** The junctions and extractors that lack eight open neighbours. */
export function cramped(grid: MapGrid): number[] {
  return cellsWhere(grid, (kind) => SCATTERED.includes(kind)).filter(
    (cell) => square(grid, cell, 1).filter((near) => isOpen(grid.cells[near])).length !== 8,
  );
}

/** The junctions that no chain of captures takes. */
export function stranded(grid: MapGrid): number[] {
  let waiting = cellsOf(grid, Kind.Junction);
  let sources = cellsOf(grid, Kind.Hub);
  while (sources.length > 0) {
    const auras = sources.flatMap((source) => square(grid, source, AURA_RADIUS));
    const seen = walk(grid, auras, WALK);
    const inReach = (junction: number): boolean => beside(grid, junction).some((side) => seen[side]);
    sources = waiting.filter(inReach);
    waiting = waiting.filter((junction) => !inReach(junction));
  }
  return waiting;
}

export function measure(grid: MapGrid): Record<string, number> {
  const { width, height } = grid;
  const walls = cellsOf(grid, Kind.Wall);
  const innerArea = (width - 2 * RIM_RINGS) * (height - 2 * RIM_RINGS);
  const innerWalls = walls.filter(isInner).length;
  const hub = grid.cells.indexOf(Kind.Hub);
  const junctions = cellsOf(grid, Kind.Junction).map((cell) => distanceBetween(grid, hub, cell));
  return {
    walls: walls.length,
    rimPercent: (100 * (walls.length - innerWalls)) / (width * height - innerArea),
    innerPercent: (100 * innerWalls) / innerArea,
    junctions: junctions.length,
    carbon: cellsOf(grid, Kind.CarbonExtractor).length,
    oxygen: cellsOf(grid, Kind.OxygenExtractor).length,
    germanium: cellsOf(grid, Kind.GermaniumExtractor).length,
    silicon: cellsOf(grid, Kind.SiliconExtractor).length,
    nearJunctions: junctions.filter((away) => away <= NEAR).length,
    secondJunction: junctions.sort((first, second) => first - second)[1],
  };

  function isInner(cell: number): boolean {
    const row = Math.floor(cell / width);
    const column = cell % width;
    return Math.min(row, column, height - 1 - row, width - 1 - column) >= RIM_RINGS;
  }
}
