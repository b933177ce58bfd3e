import { DIRECTIONS } from "../map/hex.js";
import { Deposit, MOST_TILES, Terrain } from "../map/terrain.js";
import { bestSite, hasSite, isSite } from "../rules/territory.js";
import { NONE } from "../state/fields.js";
import type { World } from "../state/world.js";
import { Act } from "../vocabulary.js";
import { SITE_KINDS, Target, TILE_KINDS } from "./catalogue.js";
import { canWaitFor, type Realm, settlementOf } from "./command.js";
import type { Intent } from "./intent.js";
import { chooseSite, type LandWeights } from "./land.js";
import { mainStackOf, nearestBarracks, type Survey } from "./survey.js";

const EVEN: LandWeights = {
  plains: 1,
  hills: 1,
  mountains: 1,
  grain: 1,
  timber: 1,
  ore: 1,
  claimStep: 0,
  siteStep: 2,
  siteSafety: 0,
};
/** For each of `SITE_KINDS` after the first, which is the game's own choice. */
const SITE_WEIGHTS: readonly LandWeights[] = [
  { ...EVEN, siteSafety: -2 },
  { ...EVEN, siteSafety: 2 },
  { ...EVEN, timber: 4 },
];
const UNKNOWN = -2;

/** A tile's place in `TILE_KINDS`. */
export function kindOf({ terrain, deposits }: World, tile: number): number {
  return deposits[tile] === Deposit.None ? terrain[tile] : Terrain.Mountains + deposits[tile];
}

/** How many unowned tiles beside a tile hold a deposit, or the one that is named. */
export function depositsBeside({ board, owners, deposits }: World, tile: number, wanted?: Deposit): number {
  let count = 0;
  for (let at = tile * DIRECTIONS; at < (tile + 1) * DIRECTIONS; at++) {
    const next = board.neighbours[at];
    if (next === NONE || owners[next] !== NONE || deposits[next] === Deposit.None) continue;
    if (wanted === undefined || deposits[next] === wanted) count++;
  }
  return count;
}

/** Fills in the targets that a skill was not given. */
export class Aimer {
  private readonly realm: Realm;
  private readonly survey: Survey;
  /** By kind, as of `landRevision`: a tile, NONE or UNKNOWN. */
  private readonly claims: number[] = TILE_KINDS.map(() => UNKNOWN);
  private readonly sites: number[] = Object.keys(SITE_KINDS).map(() => UNKNOWN);
  private landRevision = NONE;

  constructor(realm: Realm, survey: Survey) {
    this.realm = realm;
    this.survey = survey;
  }

  /** Returns whether the skill can begin. `goal` is the tile that the army is bound for. */
  aim(intent: Intent, goal: number): boolean {
    const { world, seat } = this.realm;
    const { aim, skill } = intent;
    if (this.landRevision !== world.landRevision) {
      this.landRevision = world.landRevision;
      this.claims.fill(UNKNOWN);
      this.sites.fill(UNKNOWN);
    }
    // The rules name a price that is lacking before a tile that will not do, so the tiles are checked here.
    if (skill.target === Target.Claim) {
      if (aim.tile === NONE) aim.tile = this.claim(skill.variant);
      return aim.tile !== NONE && world.owners[aim.tile] === NONE && seat.borders[aim.tile] > 0;
    }
    if (skill.target === Target.Site) {
      if (!hasSite(world, seat) || !canWaitFor(this.realm, intent)) return false;
      if (aim.tile === NONE) aim.tile = this.site(skill.variant);
      return isSite(world, seat, aim.tile);
    }
    if (skill.target !== Target.Default && !intent.hasTarget) {
      this.findTarget(intent, goal);
      if (!intent.hasTarget) return false;
    }
    return canWaitFor(this.realm, intent);
  }

  private findTarget(intent: Intent, goal: number): void {
    const { world, seat } = this.realm;
    const { survey } = this;
    const { aim, skill, action } = intent;
    switch (skill.target) {
      case Target.Barracks:
        aim.settlement = nearestBarracks(world, seat, goal);
        break;
      case Target.Capital:
        aim.settlement = seat.capital.id;
        break;
      case Target.Colony:
        aim.settlement = action === Act.SpawnWorker ? this.barest() : this.colony(intent);
        break;
      case Target.Front:
        aim.settlement = (action === Act.MoveUnitsDefensive ? survey.front : survey.border).id;
        break;
      case Target.Intruder:
        aim.tile = survey.intruder;
        break;
      case Target.Stack:
        aim.tile = mainStackOf(seat);
        break;
      default: {
        if (skill.variant >= survey.rivals.length) return;
        const rival = survey.rivals[skill.variant];
        aim.tile =
          skill.target === Target.RivalCapital
            ? rival.capital.tile
            : survey.nearestSettlement(rival, mainStackOf(seat));
      }
    }
  }

  /** The oldest colony that can do it, and for an upgrade the oldest of the lowest stage. */
  private colony(intent: Intent): number {
    const { seat } = this.realm;
    let best = NONE;
    for (let slot = 1; slot < seat.settlementCount; slot++) {
      const { id, stage } = seat.settlements[slot];
      intent.aim.settlement = id;
      if (!canWaitFor(this.realm, intent)) continue;
      if (intent.action !== Act.UpgradeSettlement) return id;
      if (best === NONE || stage < settlementOf(seat, best).stage) best = id;
    }
    return best;
  }

  /** The settlement that is home to most plains and hills without an improvement. */
  private barest(): number {
    const { world, seat } = this.realm;
    const { owners, improved, terrain } = world;
    if (seat.unitCounts.workers >= world.config.civilians.workers) return NONE;
    let best = NONE;
    let most = NONE;
    for (let slot = 0; slot < seat.settlementCount; slot++) {
      let bare = 0;
      for (let tile = 0; tile < owners.length; tile++) {
        if (owners[tile] !== seat.index || seat.homes[tile] !== slot) continue;
        if (improved[tile] === 0 && terrain[tile] !== Terrain.Mountains) bare++;
      }
      if (bare <= most) continue;
      best = seat.settlements[slot].id;
      most = bare;
    }
    return best;
  }

  /** The border tile of a kind that is nearest to a settlement, and then beside most deposits, or NONE. */
  private claim(kind: number): number {
    const { world, seat } = this.realm;
    if (this.claims[kind] !== UNKNOWN) return this.claims[kind];
    let best = NONE;
    let least = 0;
    for (let place = 0; place < seat.frontier.size; place++) {
      const tile = seat.frontier.tiles[place];
      if (kindOf(world, tile) !== kind) continue;
      const rank =
        ((DIRECTIONS + 1) * seat.homeDistances[tile] - depositsBeside(world, tile)) * MOST_TILES + seat.ranks[tile];
      if (best !== NONE && rank > least) continue;
      best = tile;
      least = rank;
    }
    this.claims[kind] = best;
    return best;
  }

  private site(kind: number): number {
    const { world, seat } = this.realm;
    if (this.sites[kind] === UNKNOWN) {
      this.sites[kind] = kind === 0 ? bestSite(world, seat) : chooseSite(world, seat, SITE_WEIGHTS[kind - 1]);
    }
    return this.sites[kind];
  }
}
