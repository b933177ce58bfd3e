import type { Random } from "../../../core/random.js";
import { Kind } from "../vocabulary.js";
import { type Base, CLEARING_RADIUS, distance } from "./base.js";
import { BitPlane } from "./bit-plane.js";

/** Tries to place a building, for every 10,000 cells that are not on the edge. */
const TRIES_PER_10_000 = 175;

/** Sites are grouped in bands around the hub: the first ends at distance 18, and the next ones at 25, 32 and so on. */
const FIRST_BAND_END = 18;
const BAND_WIDTH = 7;

/** Each kind's usual weight among the sites, and how far one map may stray from it. */
const SHARES = [
  { kind: Kind.Junction, weight: 336, stray: 60 },
  { kind: Kind.GermaniumExtractor, weight: 271, stray: 60 },
  { kind: Kind.CarbonExtractor, weight: 164, stray: 44 },
  { kind: Kind.OxygenExtractor, weight: 152, stray: 64 },
  { kind: Kind.SiliconExtractor, weight: 149, stray: 56 },
] as const;

/** The junctions and extractors outside the base: where each stands and what it is, from the hub outward by band. */
export class Sites {
  count = 0;
  readonly spots: Int32Array;
  readonly kinds: Uint8Array;
  private readonly base: Base;
  /** The cells on or beside a site. */
  private readonly crowded: BitPlane;
  private readonly drawnSpots: Int32Array;
  private readonly drawnBands: Uint8Array;
  private readonly bandStarts: Int32Array;
  private readonly weights = new Int32Array(SHARES.length);
  private readonly claims = new Int32Array(SHARES.length);

  constructor(width: number, height: number, base: Base) {
    const tries = Math.floor(((width - 2) * (height - 2) * TRIES_PER_10_000) / 10_000);
    this.base = base;
    this.crowded = new BitPlane(width, height);
    this.spots = new Int32Array(tries);
    this.kinds = new Uint8Array(tries);
    this.drawnSpots = new Int32Array(tries);
    this.drawnBands = new Uint8Array(tries);
    this.bandStarts = new Int32Array(bandAt(Math.max(width, height)) + 1);
  }

  draw(random: Random): void {
    this.scatter(random);
    this.sortByBand();
    this.dealKinds(random);
  }

  hasJunctionInFirstBand(): boolean {
    const first = this.kinds.indexOf(Kind.Junction);
    return first >= 0 && first < this.bandStarts[1];
  }

  private scatter(random: Random): void {
    const { base, crowded } = this;
    crowded.clear();
    this.count = 0;
    for (let tried = 0; tried < this.spots.length; tried++) {
      const row = random.between(1, crowded.height - 2);
      const column = random.between(1, crowded.width - 2);
      const spot = crowded.spot(row, column);
      const fromHub = distance(row - base.hubRow, column - base.hubColumn);
      if (fromHub <= CLEARING_RADIUS || crowded.has(spot)) continue;
      crowded.addSquare(spot, 1);
      this.drawnBands[this.count] = bandAt(fromHub);
      this.drawnSpots[this.count++] = spot;
    }
  }

  /** A counting sort, which leaves the sites of each band in a random order. */
  private sortByBand(): void {
    const { bandStarts, count, drawnBands } = this;
    bandStarts.fill(0);
    for (let site = 0; site < count; site++) bandStarts[drawnBands[site]]++;
    for (let band = 1; band < bandStarts.length; band++) bandStarts[band] += bandStarts[band - 1];
    // Each entry is now its band's end, and filling the band backward brings it to the start.
    for (let site = 0; site < count; site++) this.spots[--bandStarts[drawnBands[site]]] = this.drawnSpots[site];
  }

  /**
   * Gives each site to the kind that is furthest behind its share. Unlike a roll of the dice for each site, this
   * keeps the mix in every band, so that no map starves its team of junctions or of an element.
   */
  private dealKinds(random: Random): void {
    const { claims, weights } = this;
    let total = 0;
    for (let share = 0; share < SHARES.length; share++) {
      const { weight, stray } = SHARES[share];
      weights[share] = weight + random.between(0, stray) - random.between(0, stray);
      total += weights[share];
    }
    claims.fill(0);
    for (let site = 0; site < this.count; site++) {
      let neediest = 0;
      for (let share = 0; share < SHARES.length; share++) {
        claims[share] += weights[share];
        if (claims[share] > claims[neediest]) neediest = share;
      }
      claims[neediest] -= total;
      this.kinds[site] = SHARES[neediest].kind;
    }
  }
}

function bandAt(fromHub: number): number {
  return ((fromHub - FIRST_BAND_END + BAND_WIDTH - 1) / BAND_WIDTH) | 0;
}
