import { MOST_TILES } from "../map/terrain.js";
import { enemyTileOf, remoteness } from "../rules/military.js";
import { NONE } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { Settlement } from "../state/settlement.js";
import type { World } from "../state/world.js";
import { Building, built, isMilitary } from "../vocabulary.js";
import type { Realm } from "./command.js";

/** A rival's soldier in the open is an intruder this near to a settlement. */
export const INTRUDER_DISTANCE = 5;

/** All zeros between calls of `mainStackOf`. */
const stacks = new Uint16Array(MOST_TILES);

/** The tile on which most of a seat's soldiers stand, or its capital's if it has none. */
export function mainStackOf(seat: Seat): number {
  const { units, unitCount } = seat;
  let main = seat.capital.tile;
  for (let slot = 0; slot < unitCount; slot++) {
    const { kind, tile } = units[slot];
    if (isMilitary(kind) && ++stacks[tile] > stacks[main]) main = tile;
  }
  for (let slot = 0; slot < unitCount; slot++) stacks[units[slot].tile] = 0;
  return main;
}

/** The id of a seat's settlement with barracks that is nearest to a tile, or NONE. */
export function nearestBarracks({ board }: World, seat: Seat, to: number): number {
  let best = NONE;
  let least = board.tileCount;
  for (let slot = 0; slot < seat.settlementCount; slot++) {
    const { id, tile, buildings } = seat.settlements[slot];
    const distance = board.distance(tile, to);
    if (!built(buildings, Building.Barracks) || distance >= least) continue;
    best = id;
    least = distance;
  }
  return best;
}

export function homeOf(seat: Seat, tile: number): Settlement {
  return seat.settlements[seat.homes[tile]];
}

/** Where a living seat's rivals are. */
export class Survey {
  /** The living rivals, by the distance of their capitals, then of their nearest settlements, then in turn. */
  readonly rivals: Seat[] = [];
  /** The tile of the rival soldier nearest to a settlement, and of the nearest intruder, or NONE. */
  soldier = NONE;
  intruder = NONE;
  private readonly world: World;
  private readonly seat: Seat;
  private mapRevision = NONE;

  constructor({ world, seat }: Realm) {
    this.world = world;
    this.seat = seat;
  }

  /** The settlement nearest to an intruder, or else to any rival's soldier, or else to a rival's settlement. */
  get front(): Settlement {
    const soldier = this.intruder === NONE ? this.soldier : this.intruder;
    return soldier === NONE ? this.border : homeOf(this.seat, soldier);
  }

  /** The settlement nearest to the enemy's. */
  get border(): Settlement {
    const tile = enemyTileOf(this.world, this.seat);
    return tile === NONE ? this.seat.capital : homeOf(this.seat, tile);
  }

  /** The tile of a rival's settlement that is nearest to a tile. */
  nearestSettlement(rival: Seat, from: number): number {
    const { board } = this.world;
    let least = remoteness(board, this.seat, from, rival.capital.tile);
    for (let slot = 1; slot < rival.settlementCount; slot++) {
      least = Math.min(least, remoteness(board, this.seat, from, rival.settlements[slot].tile));
    }
    return this.seat.tileOrder[least % MOST_TILES];
  }

  update(): void {
    const { world, rivals } = this;
    const { homeDistances } = this.seat;
    if (this.mapRevision !== world.mapRevision) this.rankRivals();
    let soldier = NONE;
    let intruder = NONE;
    for (let place = 0; place < rivals.length; place++) {
      const { units, unitCount, army } = rivals[place];
      for (let slot = 0; army > 0 && slot < unitCount; slot++) {
        const { kind, tile } = units[slot];
        if (!isMilitary(kind)) continue;
        const distance = homeDistances[tile];
        if (soldier === NONE || distance < homeDistances[soldier]) soldier = tile;
        if (distance > INTRUDER_DISTANCE || world.settled[tile] === 1) continue;
        if (intruder === NONE || distance < homeDistances[intruder]) intruder = tile;
      }
    }
    this.soldier = soldier;
    this.intruder = intruder;
  }

  private rankRivals(): void {
    const { world, seat, rivals } = this;
    const { seats } = world;
    this.mapRevision = world.mapRevision;
    rivals.length = 0;
    for (let step = 1; step < seats.length; step++) {
      const rival = seats[(seat.index + step) % seats.length];
      if (!rival.alive) continue;
      let place = rivals.length;
      for (; place > 0 && this.rankOf(rivals[place - 1]) > this.rankOf(rival); place--)
        rivals[place] = rivals[place - 1];
      rivals[place] = rival;
    }
  }

  private rankOf(rival: Seat): number {
    const { world, seat } = this;
    let gap = world.board.side;
    for (let slot = 0; slot < rival.settlementCount; slot++) {
      gap = Math.min(gap, seat.homeDistances[rival.settlements[slot].tile]);
    }
    return world.board.distance(seat.capital.tile, rival.capital.tile) * MOST_TILES + gap;
  }
}
