import { RANDOM_WORDS, Random } from "../../../core/random.js";
import type { EmpireConfig } from "../config/schema.js";
import type { Board } from "../map/board.js";
import { Paths } from "../map/paths.js";
import { Deposit, type EmpireMap, emptyMap, Terrain } from "../map/terrain.js";
import type { Rulebook } from "../rules/rulebook.js";
import { type Act, isMilitary, type UnitKind } from "../vocabulary.js";
import { max } from "../whole.js";
import { type Ending, Header, NONE } from "./fields.js";
import { countOwnership, countTile, countWorkable, listSites, listWorkableTiles, obstructSites } from "./land.js";
import { Occupancy } from "./occupancy.js";
import { after } from "./revision.js";
import { Seat } from "./seat.js";
import type { Settlement } from "./settlement.js";
import { Sites } from "./sites.js";
import { Slab } from "./slab.js";
import { type Ground, groundOf } from "./tile-yields.js";
import type { Unit } from "./unit.js";
import { WarRecord } from "./war-record.js";

const enum Plane {
  Terrain,
  Deposits,
  Owners,
  Improved,
}

/** Enough for the tables that a world and its seats cut from their slab. */
function cacheBytesOf({ board, config }: Rulebook): number {
  const planes = 5 + board.seats * (6 + Int32Array.BYTES_PER_ELEMENT * config.settlements.most);
  return planes * (board.tileCount + 8);
}

const worlds = new WeakMap<Int32Array, World | (() => World)>();

/** Says how to get the world of a state that has none yet. */
export function offerWorld(state: Int32Array, create: () => World): void {
  worlds.set(state, create);
}

/** The world whose live state a policy was given. Sharing its caches spares the policy a refresh in every tick. */
export function worldOf(state: Int32Array | undefined): World {
  const world = state && worlds.get(state);
  if (world === undefined) throw new Error("This policy needs the live state of an Empire game.");
  return typeof world === "function" ? world() : world;
}

/**
 * Named views over one flat state, and caches of what follows from it. The setters, here and on seats, settlements and
 * units, keep every cache true, so the rules only read them. After a direct write to the words or planes, call `refresh`.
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
  readonly sites: Sites;
  /** By tile: 1 where a settlement stands, and what the tile counts for as a claim. */
  readonly settled: Uint8Array;
  readonly values: Uint8Array;

  /** Turns begun so far. */
  turn = 0;
  /** Only after `keepWarRecord`, since keeping one allocates. */
  warRecord: WarRecord | undefined = undefined;

  // Revisions tell observers what has changed since an earlier tick. All take a new value on a reset or refresh.
  /** Anything but the tick, the generator and the tallies: so every turn, action carried out and ending. */
  revision = 0;
  /** An owner, an improvement, or which settlements there are. */
  landRevision = 0;
  /** The map, or which settlements there are. */
  mapRevision = 0;

  constructor(rules: Rulebook, words: Int32Array = new Int32Array(rules.stateWords)) {
    const { board, config, planeWords } = rules;
    const { tileCount } = board;
    const byteOf = (plane: Plane): number =>
      words.byteOffset + (Header.Size + plane * planeWords) * words.BYTES_PER_ELEMENT;
    const slab = new Slab(cacheBytesOf(rules));
    this.rules = rules;
    this.config = config;
    this.board = board;
    this.words = words;
    this.random = new Random(words.subarray(Header.Random, Header.Random + RANDOM_WORDS));
    this.terrain = new Uint8Array(words.buffer, byteOf(Plane.Terrain), tileCount);
    this.deposits = new Uint8Array(words.buffer, byteOf(Plane.Deposits), tileCount);
    this.owners = new Int8Array(words.buffer, byteOf(Plane.Owners), tileCount);
    this.improved = new Uint8Array(words.buffer, byteOf(Plane.Improved), tileCount);
    this.seats = board.starts.map((_, seat) => new Seat(rules, words, rules.seatAt(seat), seat, slab));
    this.map = emptyMap(board);
    this.paths = new Paths({ board, terrain: this.terrain }, config.terrain.plains.turns, config.terrain.hills.turns);
    this.occupancy = new Occupancy(rules, slab);
    this.sites = new Sites(tileCount, board.seats, slab);
    this.settled = slab.take(Uint8Array, tileCount);
    this.values = slab.take(Uint8Array, tileCount).fill(rules.tileValue(Terrain.Plains, Deposit.None));
    worlds.set(words, this);
  }

  get tick(): number {
    return this.words[Header.Tick];
  }

  get ending(): Ending {
    return this.words[Header.Ending];
  }
  set ending(value: Ending) {
    this.words[Header.Ending] = value;
    this.revise();
  }

  /** Has the rules note each turn's strikes and losses from now on. */
  keepWarRecord(): WarRecord {
    this.warRecord ??= new WarRecord();
    return this.warRecord;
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

  /** Counts a tick, and returns whether a turn begins with it. */
  advanceClock(): boolean {
    if (++this.words[Header.Tick] < (this.turn + 1) * this.config.ticksPerTurn) return false;
    this.turn++;
    this.warRecord?.clear();
    for (let index = 0; index < this.seats.length; index++) {
      if (this.seats[index].conflicts > 0) this.countConflicts(this.seats[index]);
    }
    this.revise();
    return true;
  }

  /** Notes that a seat has just carried out an action. */
  startCooldown(seat: Seat, action: Act): void {
    seat.setReadyAt(action, this.tick + this.rules.cooldowns[action]);
    this.revision = seat.revision = after(this.revision);
    seat.validActions = NONE;
    seat.lastAction = action;
  }

  /** Notes that two seats have fought in this turn. */
  recordClash(one: Seat, other: Seat): void {
    const { turn } = this;
    if (one.clashTurn(other.index) === turn) return;
    one.setClashTurn(other.index, turn);
    other.setClashTurn(one.index, turn);
    this.countConflicts(one);
    this.countConflicts(other);
  }

  setTechs(seat: Seat, techs: number): void {
    if (seat.adoptTechs(techs)) listWorkableTiles(this, seat);
    seat.conflicts = this.conflictsOf(seat);
    seat.updateDevelopment();
    seat.updateYields();
  }

  setOwner(tile: number, owner: number): void {
    this.sites.handOver(tile, this.owners[tile], owner);
    countOwnership(this, tile, -1);
    this.owners[tile] = owner;
    countOwnership(this, tile, 1);
    for (let index = 0; index < this.seats.length; index++) this.seats[index].validActions = NONE;
    this.landRevision = after(this.landRevision);
  }

  /** Builds (1) or removes (0) the improvement on a seat's own plains or hills. */
  setImproved(seat: Seat, tile: number, improved: number): void {
    seat.bareTiles += this.improved[tile] - improved;
    const wasWorked = countWorkable(this, seat, tile, -1);
    this.improved[tile] = improved;
    const home = seat.settlements[seat.homes[tile]];
    if (tile === home.tile) home.workable.centre = this.groundAt(tile);
    if (countWorkable(this, seat, tile, 1) || wasWorked || tile === home.tile) home.updateYields();
    this.landRevision = after(this.landRevision);
  }

  /** Adds a unit in full health, which guards the tile that it stands on. */
  addUnit(seat: Seat, kind: UnitKind, tile: number): Unit {
    const unit = seat.units[seat.unitCount++];
    unit.create(++this.words[Header.LastId], kind, tile);
    this.countUnit(seat, seat.unitCount - 1);
    this.countPosition(seat, unit, 1);
    return unit;
  }

  moveUnit(seat: Seat, unit: Unit, tile: number): void {
    this.occupancy.leave(seat.index, unit.tile);
    this.occupancy.enter(seat.index, tile);
    this.countPosition(seat, unit, -1);
    unit.putOn(tile);
    this.countPosition(seat, unit, 1);
  }

  removeUnit(seat: Seat, slot: number): void {
    const { units } = seat;
    this.occupancy.leave(seat.index, units[slot].tile);
    this.countPosition(seat, units[slot], -1);
    units[slot].count(-1);
    seat.closeSlot(slot);
    const last = --seat.unitCount;
    units[slot].pullUp(last - slot);
    for (let next = slot; next < last; next++) units[next].struckTurn = units[next + 1].struckTurn;
    units[last].clear();
  }

  /** Adds a Hut of population 1. */
  addSettlement(seat: Seat, tile: number): Settlement {
    const settlement = seat.settlements[seat.settlementCount++];
    settlement.create(++this.words[Header.LastId], tile);
    this.countSettlement(seat, tile);
    this.findHomes(seat);
    this.followSettlements();
    return settlement;
  }

  removeSettlement(seat: Seat, slot: number): void {
    const { settlements } = seat;
    this.occupancy.leave(seat.index, settlements[slot].tile);
    this.settled[settlements[slot].tile] = 0;
    obstructSites(this, settlements[slot].tile, -1);
    const last = --seat.settlementCount;
    for (let next = slot; next < last; next++) settlements[next].copy(settlements[next + 1]);
    settlements[last].clear();
    this.findHomes(seat);
    this.followSettlements();
  }

  /** Rebuilds every cache from the flat state. Paths are kept if the map is the same. */
  refresh(): void {
    this.turn = (this.tick / this.config.ticksPerTurn) | 0;
    this.warRecord?.clear();
    this.refreshMap();
    this.occupancy.clear();
    this.settled.fill(0);
    listSites(this);
    for (let index = 0; index < this.seats.length; index++) this.refreshSeat(this.seats[index]);
    for (let tile = 0; tile < this.board.tileCount; tile++) {
      if (this.owners[tile] !== NONE) countTile(this, this.seats[this.owners[tile]], tile, 1);
    }
    this.followSettlements();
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
    seat.unitCounts.clear();
    seat.civilianCount = 0;
    for (let slot = 0; slot < seat.unitCount; slot++) {
      seat.units[slot].struckTurn = NONE;
      this.countUnit(seat, slot);
    }
    for (let slot = 0; slot < seat.settlementCount; slot++) this.countSettlement(seat, seat.settlements[slot].tile);
    seat.adoptTechs(seat.techs);
    this.findHomes(seat);
  }

  private revise(): void {
    this.revision = after(this.revision);
    for (let index = 0; index < this.seats.length; index++) {
      this.seats[index].revision = this.revision;
      this.seats[index].validActions = NONE;
    }
  }

  /** Which settlement works which tile. */
  private findHomes(seat: Seat): void {
    seat.findHomes();
    seat.updateDevelopment();
    listWorkableTiles(this, seat);
    seat.updateYields();
  }

  /** Recounts all that depends on every seat's settlements: garrisons, intruders and conflicts. */
  private followSettlements(): void {
    for (const seat of this.seats) seat.unitCounts.clearPositions();
    for (const seat of this.seats) {
      for (let slot = 0; slot < seat.unitCount; slot++) this.countPosition(seat, seat.units[slot], 1);
      this.countConflicts(seat);
    }
    this.revise();
    this.landRevision = after(this.landRevision);
    this.mapRevision = after(this.mapRevision);
  }

  private conflictsOf(seat: Seat): number {
    const lasting = max(1, this.config.economy.conflictTurns - seat.bonus.conflictRelief);
    let conflicts = 0;
    for (let rival = 0; rival < this.seats.length; rival++) {
      const clash = seat.clashTurn(rival);
      if (clash > 0 && this.turn - clash < lasting && this.seats[rival].alive) conflicts++;
    }
    return conflicts;
  }

  private countConflicts(seat: Seat): void {
    const conflicts = this.conflictsOf(seat);
    if (conflicts === seat.conflicts) return;
    seat.conflicts = conflicts;
    seat.updateYields();
  }

  private countUnit(seat: Seat, slot: number): void {
    const unit = seat.units[slot];
    unit.count(1);
    if (!isMilitary(unit.kind)) seat.civilians[seat.civilianCount++] = unit;
    this.occupancy.enter(seat.index, unit.tile);
  }

  /** Counts a soldier as part of a garrison or as an intruder. */
  private countPosition(seat: Seat, { kind, tile }: Unit, change: number): void {
    if (!isMilitary(kind)) return;
    const { seats } = this;
    if (this.settled[tile] === 1) {
      if (tile === seat.capital.tile) seat.unitCounts.addToGarrison(kind, change);
      return;
    }
    for (let index = 0; index < seats.length; index++) {
      const { homeDistances, unitCounts } = seats[index];
      if (index !== seat.index && homeDistances[tile] <= this.config.combat.intruderDistance)
        unitCounts.intruders += change;
    }
  }

  private countSettlement(seat: Seat, tile: number): void {
    this.settled[tile] = 1;
    obstructSites(this, tile, 1);
    this.occupancy.enter(seat.index, tile);
  }
}
