// What players and observers ask about a seat's military position.
import type { Board } from "../map/board.js";
import { MOST_TILES } from "../map/terrain.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { Building, built } from "../vocabulary.js";
import { isThreatened } from "./formulas.js";

export function defenceOf({ config }: World, seat: Seat, settlement: Settlement): number {
  const barracks = built(settlement.buildings, Building.Barracks) * config.buildings.barracks.defence;
  return config.settlements.defence * (settlement.stage + 1) + barracks + seat.bonus.defence;
}

/** A settlement's health when it has no damage. */
export function fullHealthOf(world: World, seat: Seat, settlement: Settlement): number {
  const { healthPerDefence, capitalHealth } = world.config.settlements;
  return healthPerDefence * defenceOf(world, seat, settlement) + (settlement.slot === 0 ? capitalHealth : 0);
}

/** The tile of an owner's settlement that is nearest to a living seat's capital. */
export function nearestSettlementOf({ board }: World, seat: Seat, owner: Seat): number {
  let nearest = owner.capital.tile;
  for (let slot = 1; slot < owner.settlementCount; slot++) {
    const { tile } = owner.settlements[slot];
    if (remoteness(board, seat, seat.capital.tile, tile) < remoteness(board, seat, seat.capital.tile, nearest))
      nearest = tile;
  }
  return nearest;
}

/** Orders tiles by their distance from one tile, and then by a seat's tile order. */
export function remoteness(board: Board, seat: Seat, from: number, to: number): number {
  return board.distance(from, to) * MOST_TILES + seat.ranks[to];
}

/** The tile of the rival settlement nearest to a living seat's capital, or NONE. Its owner is the seat's enemy. */
export function enemyTileOf(world: World, seat: Seat): number {
  const { board, seats } = world;
  const capital = seat.capital.tile;
  let nearest = NONE;
  for (let index = 0; index < seats.length; index++) {
    if (index === seat.index || !seats[index].alive) continue;
    const tile = nearestSettlementOf(world, seat, seats[index]);
    if (nearest === NONE || remoteness(board, seat, capital, tile) < remoteness(board, seat, capital, nearest))
      nearest = tile;
  }
  return nearest;
}

/** The seat's enemy, if that is strong and near enough to be a threat. */
export function threatTo(world: World, seat: Seat): Seat | undefined {
  const tile = seat.alive ? enemyTileOf(world, seat) : NONE;
  if (tile === NONE) return undefined;
  const enemy = world.seats[world.owners[tile]];
  const distance = world.board.distance(seat.capital.tile, tile);
  return isThreatened(world.config, seat.strength, enemy.strength, distance) ? enemy : undefined;
}
