import { DIRECTIONS } from "../map/hex.js";
import { MOST_TILES } from "../map/terrain.js";
import { NONE, Tally } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Unit } from "../state/unit.js";
import type { World } from "../state/world.js";
import { UnitKind } from "../vocabulary.js";
import { atLeastZero, max } from "../whole.js";

const PERCENT = 100;
const LESS_THAN_ANY = -(2 ** 29);

/** The worker of a seat whose job is on a tile. */
export function workerOn({ civilians, civilianCount }: Seat, tile: number): Unit | undefined {
  for (let place = 0; place < civilianCount; place++) {
    const unit = civilians[place];
    if (unit.goal === tile && unit.kind === UnitKind.Worker) return unit;
  }
  return undefined;
}

function endJob(seat: Seat, tile: number): void {
  const worker = workerOn(seat, tile);
  if (worker !== undefined) worker.goal = NONE;
}

/** Gives a tile to another seat, or to NONE. */
export function transferTile(world: World, tile: number, owner: number): void {
  if (world.owners[tile] !== NONE) endJob(world.seats[world.owners[tile]], tile);
  if (owner !== NONE) world.seats[owner].count(Tally.TilesGained);
  world.setOwner(tile, owner);
}

export function claimPrice({ config }: World, seat: Seat): number {
  const full = config.territory.claimPrice + config.territory.claimPricePerTile * seat.tiles;
  return ((full * atLeastZero(PERCENT - seat.bonus.claimDiscount)) / PERCENT) | 0;
}

/** Of two tiles, a seat claims the one with more merit: by score, and then by its tile order. */
function claimMerit(world: World, seat: Seat, tile: number): number {
  const score = world.values[tile] - world.config.territory.distancePenalty * seat.homeDistances[tile];
  return score * MOST_TILES - seat.ranks[tile];
}

/** The unowned tile on a seat's border that it wants most, or NONE. */
export function bestClaim(world: World, seat: Seat): number {
  const { tiles, size } = seat.frontier;
  let most = LESS_THAN_ANY;
  for (let place = 0; place < size; place++) most = max(most, claimMerit(world, seat, tiles[place]));
  return size === 0 ? NONE : seat.tileOrder[(0 - most) & (MOST_TILES - 1)];
}

/** The best rival tile that a seat's culture can win over, or NONE. */
function bestConvert(world: World, seat: Seat): number {
  const { owners, occupancy, seats } = world;
  let best = NONE;
  for (let tile = 0; tile < owners.length; tile++) {
    if (seat.borders[tile] === 0 || owners[tile] === NONE || occupancy.holders[tile] !== NONE) continue;
    const rival = seats[owners[tile]];
    if (rival.culture >= seat.culture || rival.homeDistances[tile] < world.config.territory.cultureDistance) continue;
    if (best === NONE || claimMerit(world, seat, tile) > claimMerit(world, seat, best)) best = tile;
  }
  return best;
}

export function spreadCulture(world: World, seat: Seat): void {
  const { culturePrice } = world.config.territory;
  if (seat.cultureMeter < culturePrice) return;
  seat.cultureMeter -= culturePrice;
  const claim = bestClaim(world, seat);
  const tile = claim === NONE ? bestConvert(world, seat) : claim;
  if (tile !== NONE) transferTile(world, tile, seat.index);
}

/** Whether a seat could found a settlement on a tile. */
export function isSite(world: World, seat: Seat, tile: number): boolean {
  const owner = world.owners[tile];
  return world.sites.has(tile) && (owner === NONE || owner === seat.index);
}

export function hasSite({ sites }: World, seat: Seat): boolean {
  return sites.ownedBy(NONE) + sites.ownedBy(seat.index) > 0;
}

/** How many tiles near a site no rival owns. */
function roomAround(world: World, seat: Seat, site: number): number {
  const { surroundings } = world.rules;
  const first = site * world.board.tileCount;
  let room = 0;
  for (let at = first + surroundings.within(site, world.config.settlements.siteRadius) - 1; at >= first; at--) {
    const owner = world.owners[surroundings.tiles[at]];
    if (owner === NONE || owner === seat.index) room++;
  }
  return room;
}

/** The site nearest to a living seat's capital, then the one with most room, or NONE. */
export function bestSite(world: World, seat: Seat): number {
  if (!hasSite(world, seat)) return NONE;
  const { board, rules } = world;
  const capital = seat.capital.tile;
  const first = capital * board.tileCount;
  let best = NONE;
  let mostRoom = 0;
  let place = rules.surroundings.within(capital, world.config.settlements.spacing - 1);
  for (; place < board.tileCount; place++) {
    const tile = rules.surroundings.tiles[first + place];
    if (best !== NONE && board.distance(capital, tile) > board.distance(capital, best)) break;
    if (!isSite(world, seat, tile)) continue;
    const room = roomAround(world, seat, tile);
    if (room < mostRoom || (room === mostRoom && seat.ranks[tile] > seat.ranks[best])) continue;
    best = tile;
    mostRoom = room;
  }
  return best;
}

export function foundSettlement(world: World, seat: Seat, tile: number): void {
  world.addSettlement(seat, tile);
  seat.count(Tally.Founded);
  if (world.owners[tile] === NONE) transferTile(world, tile, seat.index);
  world.setImproved(seat, tile, 0);
  endJob(seat, tile);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const next = world.board.neighbours[tile * DIRECTIONS + direction];
    if (next !== NONE && world.owners[next] === NONE) transferTile(world, next, seat.index);
  }
}
