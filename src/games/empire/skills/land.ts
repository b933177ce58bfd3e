// Which tile to claim or settle, for someone who says what tiles are worth.
import { Deposit, Terrain } from "../map/terrain.js";
import { isSite } from "../rules/territory.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";

export interface LandWeights {
  /** What a tile's terrain and deposit add to its merit, and what each step from home takes away. */
  readonly plains: number;
  readonly hills: number;
  readonly mountains: number;
  readonly grain: number;
  readonly timber: number;
  readonly ore: number;
  readonly claimStep: number;
  /** What a site loses for each step from the capital, and gains for each step from the nearest rival settlement. */
  readonly siteStep: number;
  readonly siteSafety: number;
}

function meritOf({ terrain, deposits }: World, weights: LandWeights, tile: number): number {
  if (terrain[tile] === Terrain.Mountains) return weights.mountains;
  const bare = terrain[tile] === Terrain.Hills ? weights.hills : weights.plains;
  if (deposits[tile] === Deposit.None) return bare;
  if (deposits[tile] === Deposit.Timber) return bare + weights.timber;
  return bare + (deposits[tile] === Deposit.Ore ? weights.ore : weights.grain);
}

/** The unowned tile on the border with most merit, or NONE. */
export function chooseClaim(world: World, seat: Seat, weights: LandWeights): number {
  let best = NONE;
  let most = 0;
  for (let place = 0; place < seat.frontier.size; place++) {
    const tile = seat.frontier.tiles[place];
    const merit = meritOf(world, weights, tile) - weights.claimStep * seat.homeDistances[tile];
    if (best !== NONE && (merit < most || (merit === most && seat.ranks[tile] > seat.ranks[best]))) continue;
    best = tile;
    most = merit;
  }
  return best;
}

function siteMerit(world: World, seat: Seat, weights: LandWeights, site: number): number {
  const { board, rules, seats } = world;
  let safety = board.side;
  for (const rival of seats) if (rival !== seat) safety = Math.min(safety, rival.homeDistances[site]);
  let merit = weights.siteSafety * safety - weights.siteStep * board.distance(seat.capital.tile, site);
  const first = site * board.tileCount;
  for (let at = first + rules.surroundings.within(site, 1) - 1; at >= first; at--) {
    const tile = rules.surroundings.tiles[at];
    if (world.owners[tile] === NONE) merit += meritOf(world, weights, tile);
  }
  return merit;
}

/** The site that brings the best free tiles, near home and away from rivals, or NONE. */
export function chooseSite(world: World, seat: Seat, weights: LandWeights): number {
  let best = NONE;
  let most = 0;
  for (let place = 0; place < seat.tileOrder.length; place++) {
    const tile = seat.tileOrder[place];
    if (!isSite(world, seat, tile)) continue;
    const merit = siteMerit(world, seat, weights, tile);
    if (best !== NONE && merit <= most) continue;
    best = tile;
    most = merit;
  }
  return best;
}
