import type { Random } from "../../../core/random.js";
import { type BitPlane, run } from "./bit-plane.js";
import { drawCity, drawDesert, drawForest, drawMaze, drawQuarry, drawStar } from "./patches.js";
import { scatterRocks } from "./rocks.js";

const ROCK_SPACING = 7;

/** A map has one patch of each kind for this many cells. */
const AREA_PER_PATCH = 88 * 88;

/** In the order of drawing. */
const PATCHES = [
  { draw: drawForest, leastSide: 15, mostSide: 23 },
  { draw: drawDesert, leastSide: 13, mostSide: 23 },
  { draw: drawCity, leastSide: 17, mostSide: 23 },
  { draw: drawQuarry, leastSide: 13, mostSide: 23 },
  { draw: drawMaze, leastSide: 17, mostSide: 17 },
  { draw: drawStar, leastSide: 13, mostSide: 17 },
] as const;

/** The rim is made of crags: triangles of wall that stand on the edge and point inward. */
const CRAG = {
  spacing: 3,
  percent: 60,
  leastDepth: 2,
  mostDepth: 8,
  leastHalfWidth: 2,
  mostHalfWidth: 6,
} as const;

/** Leaves in `open` the cells that are not wall: rocks everywhere, then patches, then the rim. */
export function drawTerrain(open: BitPlane, random: Random): void {
  open.fill();
  scatterRocks(open, random, open.spot(0, 0), open.width, open.height, ROCK_SPACING);
  drawPatches(open, random);
  drawRim(open, random);
}

function drawPatches(open: BitPlane, random: Random): void {
  const { width, height } = open;
  for (let kind = 0; kind < PATCHES.length; kind++) {
    const { draw, leastSide, mostSide } = PATCHES[kind];
    // The random start gives a fraction of a patch its fair chance.
    for (let area = random.below(AREA_PER_PATCH); area < width * height; area += AREA_PER_PATCH) {
      const side = random.between(leastSide, mostSide);
      draw(open, random, open.spot(random.between(0, height - side), random.between(0, width - side)), side);
    }
  }
}

function drawRim(open: BitPlane, random: Random): void {
  const { width, height, pitch } = open;
  for (let column = 0; column < width; column += CRAG.spacing) {
    if (random.chance(CRAG.percent)) drawUprightCrag(open, random, open.spot(0, column), pitch);
    if (random.chance(CRAG.percent)) drawUprightCrag(open, random, open.spot(height - 1, column), -pitch);
  }
  for (let row = 0; row < height; row += CRAG.spacing) {
    if (random.chance(CRAG.percent)) drawLevelCrag(open, random, open.spot(row, 0), true);
    if (random.chance(CRAG.percent)) drawLevelCrag(open, random, open.spot(row, width - 1), false);
  }
}

/** A crag on the north or south edge. `inward` is the step to its next row. */
function drawUprightCrag(open: BitPlane, random: Random, foot: number, inward: number): void {
  const depth = random.between(CRAG.leastDepth, CRAG.mostDepth);
  const halfWidth = random.between(CRAG.leastHalfWidth, CRAG.mostHalfWidth);
  for (let row = 0; row <= depth; row++) {
    const half = taper(halfWidth, row, depth);
    open.remove(foot + row * inward - half, run(2 * half + 1));
  }
}

/** A crag on the west or east edge. */
function drawLevelCrag(open: BitPlane, random: Random, foot: number, pointsEast: boolean): void {
  const depth = random.between(CRAG.leastDepth, CRAG.mostDepth);
  const halfWidth = random.between(CRAG.leastHalfWidth, CRAG.mostHalfWidth);
  for (let row = -halfWidth; row <= halfWidth; row++) {
    const reach = taper(depth, Math.abs(row), halfWidth);
    open.remove(foot + row * open.pitch - (pointsEast ? 0 : reach), run(reach + 1));
  }
}

/** `size` at `offset` 0, falling evenly to 0 at `end`. */
function taper(size: number, offset: number, end: number): number {
  return ((size * (end - offset)) / end) | 0;
}
