import { computeYields, type Yields } from "../formulas.js";
import { Deposit, MOST_TILES, Terrain } from "../map/terrain.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";

function tileFood({ config, terrain, deposits, improved }: World, seat: Seat, tile: number): number {
  const { farm, mine } = config.improvements;
  const grain = deposits[tile] === Deposit.Grain ? config.deposits.grain : 0;
  if (terrain[tile] === Terrain.Hills) return config.terrain.hills.food + grain + improved[tile] * mine.food;
  return config.terrain.plains.food + grain + improved[tile] * (farm.food + seat.bonus.farmFood);
}

function tileProduction({ config, terrain, improved }: World, seat: Seat, tile: number): number {
  const { farm, mine } = config.improvements;
  if (terrain[tile] === Terrain.Plains) return config.terrain.plains.production + improved[tile] * farm.production;
  return config.terrain.hills.production + improved[tile] * (mine.production + seat.bonus.mineProduction);
}

function tileGold({ config, terrain, deposits, improved }: World, seat: Seat, tile: number): number {
  const { farm, mine } = config.improvements;
  const ore = deposits[tile] === Deposit.Ore ? config.deposits.ore + seat.bonus.oreGold : 0;
  return ore + improved[tile] * (terrain[tile] === Terrain.Plains ? farm.gold : mine.gold);
}

/** The tiles that a settlement could work, and how much it wants each. */
const candidates = new Uint8Array(MOST_TILES);
const merits = new Int32Array(MOST_TILES);
/** More than any tile's food. */
const FOOD_SPAN = 512;

/** Lists the tiles that a settlement could work, the best first if it cannot work them all, and returns how many. */
function listCandidates(world: World, seat: Seat, settlement: Settlement): number {
  const { owners, terrain } = world;
  const { surroundings } = world.rules;
  const first = settlement.tile * world.board.tileCount;
  const end = first + surroundings.within(settlement.tile, world.config.economy.workRadius + seat.bonus.workRadius);
  let count = 0;
  for (let at = first + 1; at < end; at++) {
    const tile = surroundings.tiles[at];
    if (owners[tile] === seat.index && seat.homes[tile] === settlement.slot && terrain[tile] !== Terrain.Mountains) {
      candidates[count++] = tile;
    }
  }
  if (count > settlement.population) sortCandidates(world, seat, count);
  return count;
}

/** By food + production + gold, then food, then the seat's tile order. */
function sortCandidates(world: World, seat: Seat, count: number): void {
  for (let next = 0; next < count; next++) {
    const tile = candidates[next];
    const food = tileFood(world, seat, tile);
    const total = food + tileProduction(world, seat, tile) + tileGold(world, seat, tile);
    const merit = (total * FOOD_SPAN + food) * MOST_TILES - seat.ranks[tile];
    let place = next;
    for (; place > 0 && merits[place - 1] < merit; place--) {
      merits[place] = merits[place - 1];
      candidates[place] = candidates[place - 1];
    }
    merits[place] = merit;
    candidates[place] = tile;
  }
}

function workTiles(world: World, seat: Seat, settlement: Settlement): void {
  const { worked, tile: centre } = settlement;
  const count = Math.min(settlement.population, listCandidates(world, seat, settlement));
  worked.food = tileFood(world, seat, centre) + seat.bonus.centreFood;
  worked.production = tileProduction(world, seat, centre);
  worked.gold = tileGold(world, seat, centre) + seat.bonus.centreGold;
  for (let place = 0; place < count; place++) {
    worked.food += tileFood(world, seat, candidates[place]);
    worked.production += tileProduction(world, seat, candidates[place]);
    worked.gold += tileGold(world, seat, candidates[place]);
  }
}

/** How many living rivals a seat is in conflict with. */
export function conflictsOf(world: World, seat: Seat): number {
  const lasting = Math.max(1, world.config.economy.conflictTurns - seat.bonus.conflictRelief);
  let conflicts = 0;
  for (let rival = 0; rival < world.seats.length; rival++) {
    const clash = seat.clashTurn(rival);
    if (clash > 0 && world.turn - clash < lasting && world.seats[rival].alive) conflicts++;
  }
  return conflicts;
}

/** A settlement's rates in the present state, given `conflictsOf` its seat. Mostly they are cached. */
export function yieldsOf(world: World, seat: Seat, settlement: Settlement, conflicts: number): Yields {
  if (settlement.cachedConflicts === conflicts) return settlement.yields;
  workTiles(world, seat, settlement);
  computeYields(world.config, settlement, settlement.worked, conflicts, settlement.yields);
  settlement.yields.culture += seat.bonus.centreCulture;
  settlement.cachedConflicts = conflicts;
  return settlement.yields;
}
