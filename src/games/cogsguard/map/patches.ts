// Each function draws one square patch of terrain, whose north-west cell is `corner`.
import type { Random } from "../../../core/random.js";
import { type BitPlane, run } from "./bit-plane.js";
import { scatterRocks } from "./rocks.js";

const FOREST = {
  cellsPerTree: 32,
  leastGrowth: 3,
  mostGrowth: 12,
} as const;

const DESERT = {
  ridgeSpacing: 8,
  /** Two cells in every eight. */
  ridges: 0x0303_0303,
} as const;

const CITY = {
  spacing: 10,
  /** What is left between roads 3 wide. */
  lot: 7,
  leastBlock: 3,
  mostBlock: 6,
  builtPercent: 90,
} as const;

/** Corridors 3 wide, and a wall. */
const MAZE_SPACING = 4;
const QUARRY_ROCK_SPACING = 6;
const LANE_WIDTH = 3;

/** Blobs, each grown by a short random walk. */
export function drawForest(open: BitPlane, random: Random, corner: number, side: number): void {
  for (let area = FOREST.cellsPerTree; area <= side * side; area += FOREST.cellsPerTree) {
    let row = random.below(side);
    let column = random.below(side);
    for (let growth = random.between(FOREST.leastGrowth, FOREST.mostGrowth); growth > 0; growth--) {
      open.remove(corner + row * open.pitch + column, 1);
      const step = coin(random) ? 1 : -1;
      if (coin(random)) row = clamp(row + step, side);
      else column = clamp(column + step, side);
    }
  }
}

/** Diagonal ridges, with a gap at one cell in four. */
export function drawDesert(open: BitPlane, random: Random, corner: number, side: number): void {
  const slope = coin(random) ? 1 : DESERT.ridgeSpacing - 1;
  let shift = random.below(DESERT.ridgeSpacing);
  for (let row = 0; row < side; row++) {
    const ridges = (DESERT.ridges >> shift) & run(side);
    open.remove(corner + row * open.pitch, ridges & (random.bits() | random.bits()));
    shift = (shift + slope) % DESERT.ridgeSpacing;
  }
}

/** Solid blocks on lots between roads. */
export function drawCity(open: BitPlane, random: Random, corner: number, side: number): void {
  for (let top = 0; top + CITY.lot <= side; top += CITY.spacing) {
    for (let left = 0; left + CITY.lot <= side; left += CITY.spacing) {
      if (!random.chance(CITY.builtPercent)) continue;
      const width = random.between(CITY.leastBlock, CITY.mostBlock);
      const height = random.between(CITY.leastBlock, CITY.mostBlock);
      const block = corner + (top + random.between(0, CITY.lot - height)) * open.pitch + left;
      const pattern = run(width) << random.between(0, CITY.lot - width);
      for (let row = 0; row < height; row++) open.remove(block + row * open.pitch, pattern);
    }
  }
}

/** More rocks, closer together than elsewhere. */
export function drawQuarry(open: BitPlane, random: Random, corner: number, side: number): void {
  scatterRocks(open, random, corner, side, side, QUARRY_ROCK_SPACING);
}

/** A lattice of posts on cleared ground. Each sends a wall south or east, so no corridor is ever closed off. */
export function drawMaze(open: BitPlane, random: Random, corner: number, side: number): void {
  for (let row = 0; row < side; row++) open.add(corner + row * open.pitch, run(side));
  for (let row = 0; row + MAZE_SPACING < side; row += MAZE_SPACING) {
    for (let column = 0; column + MAZE_SPACING < side; column += MAZE_SPACING) {
      const post = corner + row * open.pitch + column;
      const step = coin(random) ? 1 : open.pitch;
      for (let along = 0; along <= MAZE_SPACING; along++) open.remove(post + along * step, 1);
    }
  }
}

/** Eight lanes cleared from the middle, through whatever is there. */
export function drawStar(open: BitPlane, _random: Random, corner: number, side: number): void {
  const lane = run(LANE_WIDTH);
  const last = side - LANE_WIDTH;
  const middle = last >> 1;
  for (let row = 0; row < side; row++) {
    const diagonal = Math.min(row, last);
    const isLevelLane = row >= middle && row < middle + LANE_WIDTH;
    const lanes = (lane << diagonal) | (lane << middle) | (lane << (last - diagonal));
    open.add(corner + row * open.pitch, isLevelLane ? run(side) : lanes);
  }
}

function coin(random: Random): boolean {
  return (random.bits() & 1) === 0;
}

function clamp(offset: number, side: number): number {
  return Math.max(0, Math.min(offset, side - 1));
}
