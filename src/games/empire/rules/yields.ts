import { computeYields, type Worked, type Yields } from "../formulas.js";
import type { Rates } from "../state/rates.js";
import { after } from "../state/revision.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";

function listHinterland(world: World, seat: Seat, { hinterland, tile: centre, slot }: Settlement): void {
  const { surroundings } = world.rules;
  const first = centre * world.board.tileCount;
  const end = first + surroundings.within(centre, seat.workRadius);
  hinterland.clear();
  for (let at = first; at < end; at++) {
    const tile = surroundings.tiles[at];
    if (world.owners[tile] === seat.index && seat.homes[tile] === slot && world.isWorkable(seat, tile)) {
      hinterland.add(world.groundAt(tile), seat.ranks[tile]);
    }
  }
}

const worked = { food: 0, production: 0, gold: 0 };

/** A settlement works its own tile, and the best of its hinterland for each head. The result is reused. */
function workTiles(world: World, seat: Seat, settlement: Settlement): Worked {
  const { hinterland } = settlement;
  const { food, production, gold } = seat.tileYields;
  const centre = world.groundAt(settlement.tile);
  if (hinterland.isStale) listHinterland(world, seat, settlement);
  worked.food = food[centre] + seat.bonus.centreFood;
  worked.production = production[centre];
  worked.gold = gold[centre] + seat.bonus.centreGold;
  for (let place = Math.min(settlement.population, hinterland.size) - 1; place >= 0; place--) {
    const ground = hinterland.groundAt(place);
    worked.food += food[ground];
    worked.production += production[ground];
    worked.gold += gold[ground];
  }
  return worked;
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
  // The seat's rates may have been added up for another number of conflicts.
  settlement.outdateYields();
  computeYields(world.config, settlement, workTiles(world, seat, settlement), conflicts, settlement.yields);
  settlement.yields.culture += seat.bonus.centreCulture;
  settlement.cachedConflicts = conflicts;
  return settlement.yields;
}

function addUpRates(world: World, seat: Seat, conflicts: number): void {
  const { rates } = seat;
  rates.food = rates.production = rates.gold = rates.science = rates.culture = 0;
  for (let slot = 0, count = seat.settlementCount; slot < count; slot++) {
    const yields = yieldsOf(world, seat, seat.settlements[slot], conflicts);
    rates.food += Math.max(0, yields.surplus);
    rates.production += yields.production;
    rates.gold += yields.gold;
    rates.science += yields.science;
    rates.culture += yields.culture;
  }
  rates.conflicts = conflicts;
  rates.revision = after(rates.revision);
}

/** A seat's rates in the present state. It also brings each of its settlements' `yields` up to date. */
export function ratesOf(world: World, seat: Seat): Readonly<Rates> {
  const conflicts = conflictsOf(world, seat);
  if (seat.rates.conflicts !== conflicts) addUpRates(world, seat, conflicts);
  return seat.rates;
}
