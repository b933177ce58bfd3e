import { Kind } from "../vocabulary.js";
import { type Base, distance } from "./base.js";
import type { BitPlane } from "./bit-plane.js";
import type { Sites } from "./sites.js";
import { Territory } from "./territory.js";

const NO_SITE = -1;

/** Sees to it that a team can take every junction, each from the aura of the hub or of one taken before. */
export class CaptureChain {
  private readonly open: BitPlane;
  private readonly base: Base;
  private readonly sites: Sites;
  private readonly territory: Territory;
  /** The sites of the junctions that are not taken yet, from the hub outward. */
  private readonly waiting: Int32Array;
  private waitingCount = 0;

  constructor(open: BitPlane, base: Base, sites: Sites) {
    this.open = open;
    this.base = base;
    this.sites = sites;
    this.territory = new Territory(open);
    this.waiting = new Int32Array(sites.spots.length);
  }

  /** Plays the captures through, and moves a junction wherever the chain breaks. */
  mend(): void {
    const { base, sites, territory } = this;
    territory.clear();
    territory.addAura(base.hub);
    for (let index = 0; index < base.junctions.length; index++) territory.addAura(base.junctions[index]);
    this.waitingCount = 0;
    for (let site = 0; site < sites.count; site++) {
      if (sites.kinds[site] === Kind.Junction) this.waiting[this.waitingCount++] = site;
    }
    while (this.waitingCount > 0) {
      if (!this.takeThoseInReach()) this.moveIntoReach();
    }
  }

  /** Returns whether any junction was taken. */
  private takeThoseInReach(): boolean {
    const { sites, territory, waiting, waitingCount } = this;
    this.waitingCount = 0;
    for (let index = 0; index < waitingCount; index++) {
      const spot = sites.spots[waiting[index]];
      if (territory.reaches(spot)) territory.addAura(spot);
      else waiting[this.waitingCount++] = waiting[index];
    }
    return this.waitingCount < waitingCount;
  }

  /** The first stranded junction trades places with an extractor, which changes no count and no path. */
  private moveIntoReach(): void {
    const kinds = this.sites.kinds;
    const stranded = this.waiting[0];
    const extractor = this.nearestExtractorInReach(this.sites.spots[stranded]);
    if (extractor === NO_SITE) {
      // With nothing to trade, the map has one junction less.
      kinds[stranded] = Kind.GermaniumExtractor;
      this.waiting.copyWithin(0, 1, this.waitingCount--);
      return;
    }
    kinds[stranded] = kinds[extractor];
    kinds[extractor] = Kind.Junction;
    this.waiting[0] = extractor;
  }

  private nearestExtractorInReach(from: number): number {
    const { open, sites } = this;
    const row = open.row(from);
    const column = open.column(from);
    let nearest = NO_SITE;
    let least = open.width + open.height;
    for (let site = 0; site < sites.count; site++) {
      if (sites.kinds[site] === Kind.Junction) continue;
      const spot = sites.spots[site];
      const away = distance(open.row(spot) - row, open.column(spot) - column);
      if (away >= least || !this.territory.reaches(spot)) continue;
      nearest = site;
      least = away;
    }
    return nearest;
  }
}
