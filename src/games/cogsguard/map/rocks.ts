import type { Random } from "../../../core/random.js";
import { type BitPlane, run } from "./bit-plane.js";

const enum Rock {
  MostRadius = 2,
  Jitter = 2,
  /** The share of lattice points that have a rock. */
  Percent = 80,
}

/** Puts rocks near the points of a lattice, over a rectangle whose north-west cell is `corner`. */
export function scatterRocks(
  open: BitPlane,
  random: Random,
  corner: number,
  width: number,
  height: number,
  spacing: number,
): void {
  const firstColumn = random.below(spacing);
  for (let row = random.below(spacing); row < height; row += spacing) {
    for (let column = firstColumn; column < width; column += spacing) {
      if (!random.chance(Rock.Percent)) continue;
      const south = row + random.between(-Rock.Jitter, Rock.Jitter);
      const east = column + random.between(-Rock.Jitter, Rock.Jitter);
      drawRock(open, random, corner + south * open.pitch + east);
    }
  }
}

/** A diamond with its centre and about three in four of its other cells. */
function drawRock(open: BitPlane, random: Random, centre: number): void {
  const radius = random.between(0, Rock.MostRadius);
  let kept = random.bits() | random.bits();
  open.remove(centre, 1);
  for (let row = -radius; row <= radius; row++) {
    const halfWidth = radius - Math.abs(row);
    const width = 2 * halfWidth + 1;
    open.remove(centre + row * open.pitch - halfWidth, run(width) & kept);
    kept >>= width;
  }
}
