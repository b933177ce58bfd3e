import { RANDOM_WORDS, Random } from "../../../core/random.js";
import type { Board } from "../board.js";
import type { EmpireConfig } from "../config.js";
import { DIRECTIONS } from "../hex.js";
import { Deposit, type EmpireMap, emptyMap, Terrain } from "../map/terrain.js";
import { Paths } from "../paths.js";
import type { Rulebook } from "../rulebook.js";
import { isMilitary, type Unit } from "../vocabulary.js";
import { type Ending, Header, NONE, Order } from "./fields.js";
import { Occupancy } from "./occupancy.js";
import type { Piece } from "./piece.js";
import { after } from "./revision.js";
import { Seat } from "./seat.js";
import type { Settlement } from "./settlement.js";
import { type Ground, groundOf } from "./tile-yields.js";

const enum Plane {
  Terrain,
  Deposits,
  Owners,
  Improved,
  Count,
}

const worlds = new WeakMap<Int32Array, World>();

/** The world whose live state a policy was given. Sharing its caches spares the policy a refresh in every tick. */
export function worldOf(state: Int32Array | undefined): World {
  const world = state && worlds.get(state);
  if (world === undefined) throw new Error("This policy needs the live state of an Empire game.");
  return world;
}

/**
 * Named views over one flat state, and caches of what follows from it. Tiles, units and settlements change through
 * the methods here, which keep the caches right. After any other write to them, call `refresh`.
 */
export class World {
  readonly rules: Rulebook;
  readonly config: EmpireConfig;
  readonly board: Board;
  readonly words: Int32Array;
  readonly random: Random;
  readonly seats: readonly Seat[];
  /** By tile. An owner is a seat or NONE; `improved` is 1 for a farm (on plains) or a mine (on hills). */
  readonly terrain: Uint8Array;
  readonly deposits: Uint8Array;
  readonly owners: Int8Array;
  readonly improved: Uint8Array;

  /** A copy of the starting map, which the paths were found on. */
  readonly map: EmpireMap;
  readonly paths: Paths;
  readonly occupancy: Occupancy;
  /** By tile: 1 where a settlement stands, and what the tile counts for as a claim. */
  readonly settled: Uint8Array;
  readonly values: Uint8Array;
  /** The seats in the order in which they act in the tick being played. */
  readonly seatOrder: Uint8Array;

  // Revisions tell other caches what has changed. Each takes a new value then, and all do on a reset or refresh.
  /** Anything but the tick, the generator and the tallies: so every turn, and every tick with a valid action. */
  revision = 0;
  /** An owner, an improvement, or which settlements there are. */
  landRevision = 0;

  constructor(rules: Rulebook, words: Int32Array = new Int32Array(rules.stateWords)) {
    const { board, config, planeWords, seatWords } = rules;
    const { tileCount } = board;
    const byteOf = (plane: Plane): number =>
      words.byteOffset + (Header.Size + plane * planeWords) * words.BYTES_PER_ELEMENT;
    this.rules = rules;
    this.config = config;
    this.board = board;
    this.words = words;
    this.random = new Random(words.subarray(Header.Random, Header.Random + RANDOM_WORDS));
    this.terrain = new Uint8Array(words.buffer, byteOf(Plane.Terrain), tileCount);
    this.deposits = new Uint8Array(words.buffer, byteOf(Plane.Deposits), tileCount);
    this.owners = new Int8Array(words.buffer, byteOf(Plane.Owners), tileCount);
    this.improved = new Uint8Array(words.buffer, byteOf(Plane.Improved), tileCount);
    this.seats = board.starts.map(
      (_, seat) => new Seat(rules, words, Header.Size + Plane.Count * planeWords + seat * seatWords, seat),
    );
    this.map = emptyMap(board);
    this.paths = new Paths(this.map, config.terrain.plains.turns, config.terrain.hills.turns);
    this.occupancy = new Occupancy(rules);
    this.settled = new Uint8Array(tileCount);
    this.values = new Uint8Array(tileCount).fill(rules.tileValue(Terrain.Plains, Deposit.None));
    this.seatOrder = new Uint8Array(board.seats);
    worlds.set(words, this);
  }

  get tick(): number {
    return this.words[Header.Tick];
  }
  set tick(value: number) {
    this.words[Header.Tick] = value;
  }

  /** Turns begun so far. */
  get turn(): number {
    return (this.tick / this.config.ticksPerTurn) | 0;
  }

  get ending(): Ending {
    return this.words[Header.Ending];
  }
  set ending(value: Ending) {
    this.words[Header.Ending] = value;
  }

  /** Takes plains or hills. */
  groundAt(tile: number): Ground {
    return groundOf(this.terrain[tile], this.deposits[tile], this.improved[tile]);
  }

  /** Whether the people of a seat's nearest settlement could work a tile, if the seat owns it. */
  isWorkable(seat: Seat, tile: number): boolean {
    const distance = seat.homeDistances[tile];
    return distance > 0 && distance <= seat.workRadius && this.terrain[tile] !== Terrain.Mountains;
  }

  setOwner(tile: number, owner: number): void {
    if (this.owners[tile] === NONE) this.countFreeTile(tile, -1);
    else this.countTile(this.seats[this.owners[tile]], tile, -1);
    this.owners[tile] = owner;
    if (owner === NONE) this.countFreeTile(tile, 1);
    else this.countTile(this.seats[owner], tile, 1);
    this.landRevision = after(this.landRevision);
  }

  /** Builds (1) or removes (0) the improvement on a seat's own plains or hills. */
  setImproved(seat: Seat, tile: number, improved: number): void {
    seat.bareTiles += this.improved[tile] - improved;
    this.countWorkable(seat, tile, -1);
    this.improved[tile] = improved;
    this.countWorkable(seat, tile, 1);
    this.landRevision = after(this.landRevision);
  }

  /** Adds a unit in full health, which guards the tile that it stands on. */
  addUnit(seat: Seat, kind: Unit, tile: number): Piece {
    const unit = seat.units[seat.unitCount++];
    unit.id = ++this.words[Header.LastId];
    unit.kind = kind;
    unit.tile = tile;
    unit.goal = tile;
    unit.health = this.rules.healths[kind];
    this.countUnit(seat, seat.unitCount - 1);
    this.countSoldier(seat, unit, 1);
    return unit;
  }

  moveUnit(seat: Seat, unit: Piece, tile: number): void {
    this.occupancy.leave(seat.index, unit.tile);
    this.occupancy.enter(seat.index, tile);
    this.countSoldier(seat, unit, -1);
    unit.tile = tile;
    this.countSoldier(seat, unit, 1);
  }

  /** Takes a military unit. */
  orderUnit({ muster }: Seat, unit: Piece, order: Order, goal: number): void {
    if (unit.order === order && unit.goal === goal) return;
    muster.afield += Number(order !== Order.Guard) - Number(unit.order !== Order.Guard);
    muster.isAtRest = false;
    unit.order = order;
    unit.goal = goal;
  }

  removeUnit(seat: Seat, slot: number): void {
    const { units } = seat;
    this.occupancy.leave(seat.index, units[slot].tile);
    this.countSoldier(seat, units[slot], -1);
    seat.unitCounts[units[slot].kind]--;
    seat.muster.closeSlot(slot);
    const last = --seat.unitCount;
    units[slot].pullUp(last - slot);
    for (let next = slot; next < last; next++) units[next].struck = units[next + 1].struck;
    units[last].clear();
  }

  /** Adds a Hut of population 1. */
  addSettlement(seat: Seat, tile: number): Settlement {
    const settlement = seat.settlements[seat.settlementCount++];
    settlement.id = ++this.words[Header.LastId];
    settlement.tile = tile;
    settlement.population = 1;
    this.countSettlement(seat, tile);
    seat.findHomes();
    this.recountSoldiers();
    this.reviseAll();
    return settlement;
  }

  removeSettlement(seat: Seat, slot: number): void {
    const { settlements } = seat;
    this.occupancy.leave(seat.index, settlements[slot].tile);
    this.settled[settlements[slot].tile] = 0;
    const last = --seat.settlementCount;
    for (let next = slot; next < last; next++) settlements[next].copy(settlements[next + 1]);
    settlements[last].clear();
    seat.findHomes();
    this.recountSoldiers();
    this.reviseAll();
  }

  revise(): void {
    this.revision = after(this.revision);
  }

  /** Rebuilds every cache from the flat state. Paths are kept if the map is the same. */
  refresh(): void {
    this.refreshMap();
    this.occupancy.clear();
    this.settled.fill(0);
    for (let index = 0; index < this.seats.length; index++) this.refreshSeat(this.seats[index]);
    for (let tile = 0; tile < this.board.tileCount; tile++) {
      if (this.owners[tile] !== NONE) this.countTile(this.seats[this.owners[tile]], tile, 1);
    }
    this.recountSoldiers();
    this.reviseAll();
  }

  private refreshMap(): void {
    const { map, terrain, deposits } = this;
    let changed = false;
    for (let tile = 0; tile < terrain.length; tile++) {
      if (map.terrain[tile] === terrain[tile] && map.deposits[tile] === deposits[tile]) continue;
      map.terrain[tile] = terrain[tile];
      map.deposits[tile] = deposits[tile];
      this.values[tile] = this.rules.tileValue(terrain[tile], deposits[tile]);
      changed = true;
    }
    if (changed) this.paths.reset();
  }

  private refreshSeat(seat: Seat): void {
    this.map.starts[seat.index] = seat.start;
    seat.tiles = 0;
    seat.mountains = 0;
    seat.timber = 0;
    seat.bareTiles = 0;
    seat.borders.fill(0);
    seat.frontier.clear();
    seat.unitCounts.fill(0);
    seat.muster.clear();
    for (let slot = 0; slot < seat.unitCount; slot++) this.countUnit(seat, slot);
    for (let slot = 0; slot < seat.settlementCount; slot++) this.countSettlement(seat, seat.settlements[slot].tile);
    seat.countTechs();
    seat.findHomes();
  }

  private reviseAll(): void {
    this.revise();
    this.landRevision = after(this.landRevision);
  }

  private countUnit({ index, units, unitCounts, muster }: Seat, slot: number): void {
    const { kind, tile } = units[slot];
    unitCounts[kind]++;
    if (!isMilitary(kind)) muster.civilians[muster.civilianCount++] = slot;
    this.occupancy.enter(index, tile);
  }

  /** Passes over settlers and workers. */
  private countSoldier(seat: Seat, { kind, tile, order }: Piece, change: number): void {
    if (!isMilitary(kind)) return;
    const { seats } = this;
    if (order !== Order.Guard) seat.muster.afield += change;
    if (this.settled[tile] === 1) {
      if (tile === seat.capital.tile) seat.muster.garrison[kind] += change;
      return;
    }
    for (let index = 0; index < seats.length; index++) {
      const { homeDistances, muster } = seats[index];
      if (index !== seat.index && homeDistances[tile] <= this.config.combat.intruderDistance)
        muster.intruders += change;
    }
  }

  /** Who is in a garrison and who intrudes depends on where the settlements are. */
  private recountSoldiers(): void {
    for (const seat of this.seats) seat.muster.forgetSoldiers();
    for (const seat of this.seats) {
      for (let slot = 0; slot < seat.unitCount; slot++) this.countSoldier(seat, seat.units[slot], 1);
    }
  }

  private countSettlement(seat: Seat, tile: number): void {
    this.settled[tile] = 1;
    this.occupancy.enter(seat.index, tile);
  }

  private countFreeTile(tile: number, change: number): void {
    for (let index = 0; index < this.seats.length; index++) {
      const { borders, frontier } = this.seats[index];
      if (borders[tile] === 0) continue;
      if (change > 0) frontier.add(tile);
      else frontier.remove(tile);
    }
  }

  private countTile(seat: Seat, tile: number, change: number): void {
    const { neighbours } = this.board;
    seat.tiles += change;
    if (this.terrain[tile] === Terrain.Mountains) seat.mountains += change;
    else if (this.improved[tile] === 0) seat.bareTiles += change;
    if (this.deposits[tile] === Deposit.Timber) seat.timber += change;
    for (let at = tile * DIRECTIONS; at < (tile + 1) * DIRECTIONS; at++) {
      const next = neighbours[at];
      if (next === NONE) continue;
      seat.borders[next] += change;
      if (this.owners[next] !== NONE) continue;
      if (seat.borders[next] === 0) seat.frontier.remove(next);
      else if (seat.borders[next] === change) seat.frontier.add(next);
    }
    this.countWorkable(seat, tile, change);
  }

  private countWorkable(seat: Seat, tile: number, change: number): void {
    const home = seat.settlements[seat.homes[tile]];
    if (this.isWorkable(seat, tile)) {
      if (change > 0) home.hinterland.add(this.groundAt(tile), seat.ranks[tile]);
      else home.hinterland.remove(this.groundAt(tile), seat.ranks[tile]);
    } else if (tile !== home.tile) return;
    home.outdateYields();
  }
}
