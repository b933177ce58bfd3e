import type { Random } from "../../../core/random.js";
import { type BitPlane, run } from "./bit-plane.js";

const ROCK = {
  mostRadius: 2,
  jitter: 2,
  /** The share of lattice points that have a rock. */
  percent: 80,
} as const;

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
      if (!random.chance(ROCK.percent)) continue;
      const south = row + random.between(-ROCK.jitter, ROCK.jitter);
      const east = column + random.between(-ROCK.jitter, ROCK.jitter);
      drawRock(open, random, corner + south * open.pitch + east);
    }
  }
}

/** A diamond with its centre and about three in four of its other cells. */
function drawRock(open: BitPlane, random: Random, centre: number): void {
  const radius = random.between(0, ROCK.mostRadius);
  let kept = random.bits() | random.bits();
  open.remove(centre, 1);
  for (let row = -radius; row <= radius; row++) {
    const halfWidth = radius - Math.abs(row);
    const width = 2 * halfWidth + 1;
    open.remove(centre + row * open.pitch - halfWidth, run(width) & kept);
    kept >>= width;
  }
}
