import type { Rulebook } from "../rules/rulebook.js";
import { noBonuses } from "../rules/techs.js";
import { Act, type ActSet, Stage, UnitKind } from "../vocabulary.js";
import { atLeastZero } from "../whole.js";
import { MemoryField, NONE, SeatField, SettlementField, UnitField } from "./fields.js";
import { type PurchaseSet, prospectsOf } from "./prices.js";
import { Rates } from "./rates.js";
import { after } from "./revision.js";
import { SeatRecord } from "./seat-record.js";
import { Settlement } from "./settlement.js";
import type { Slab } from "./slab.js";
import { TileSet } from "./tile-set.js";
import { LAND_BONUSES, TileYields } from "./tile-yields.js";
import { Unit } from "./unit.js";
import { UnitCounts } from "./unit-counts.js";
import { WorkableTiles } from "./workable-tiles.js";

const FAR = 255;

/** A seat's stored numbers, its settlements and units, and the counts that `World` keeps in step with them. */
export class Seat extends SeatRecord {
  readonly index: number;
  readonly rules: Rulebook;
  /** Slots, oldest first. Only the first `settlementCount` and `unitCount` are in use. */
  readonly settlements: readonly Settlement[];
  readonly units: readonly Unit[];
  /** Its settlers and workers, oldest first. Only the first `civilianCount` are in use. */
  readonly civilians: Unit[];
  civilianCount = 0;
  /** All zeros once the seat is out. */
  readonly capital: Settlement;
  /** Where a CPU in this seat keeps its memory. */
  readonly memory: Int32Array;
  /** Its tiles in the order that breaks its ties, and each tile's place in that order. */
  readonly tileOrder: Uint8Array;
  readonly ranks: Uint8Array;

  /** Like `World.revision`, but rivals' actions leave it alone. They can only take tiles that it does not own. */
  revision = 0;
  /** The action that it carried out last. Observers ask only from one tick to the next, so `refresh` leaves it. */
  lastAction = Act.Idle;
  tiles = 0;
  mountains = 0;
  timber = 0;
  /** Its plains and hills without an improvement, those under settlements included. */
  bareTiles = 0;
  readonly unitCounts = new UnitCounts();
  /** How many living rivals it is in conflict with. */
  conflicts = 0;
  techCount = 0;
  /** The cheapest tech that it could start, or NONE. */
  nextTech = NONE;
  /** What one of its settlements could build, raise or upgrade to, were it not for prices and limits. */
  prospects: PurchaseSet = 0;
  /** Takes a new value with its techs, and with its settlements' number, stages, buildings and upgrades under way. */
  developmentRevision = 0;
  /** What `validOnceReady` last found, or NONE if the seat or the land has changed since. */
  validActions: ActSet = NONE;
  private warriorStrength = 0;
  private archerStrength = 0;
  readonly bonus = noBonuses();
  readonly tileYields: TileYields;
  readonly rates = new Rates();
  /** For every tile of the board: how many of its neighbours the seat owns. */
  readonly borders: Uint8Array;
  /** The unowned tiles on its border. */
  readonly frontier: TileSet;
  /** For every tile of the board: the slot of the seat's nearest settlement, and how far that is. */
  readonly homes: Uint8Array;
  readonly homeDistances: Uint8Array;
  private countedTechs = 0;

  constructor(rules: Rulebook, words: Int32Array, at: number, index: number, slab: Slab) {
    super(words, at);
    const { board, config, unitSlots, hashedWords } = rules;
    const settlementsAt = at + SeatField.Size;
    const unitsAt = settlementsAt + config.settlements.most * SettlementField.Size;
    this.rules = rules;
    this.index = index;
    this.borders = slab.take(Uint8Array, board.tileCount);
    this.frontier = new TileSet(board.tileCount, slab);
    this.homes = slab.take(Uint8Array, board.tileCount);
    this.homeDistances = slab.take(Uint8Array, board.tileCount);
    this.tileYields = new TileYields(slab);
    this.tileYields.update(config, this.bonus);
    const workable = slab.take(Int32Array, config.settlements.most * board.tileCount);
    this.settlements = Array.from(
      { length: config.settlements.most },
      (_, slot) =>
        new Settlement(
          words,
          settlementsAt + slot * SettlementField.Size,
          slot,
          this,
          new WorkableTiles(this.tileYields, workable, slot * board.tileCount),
        ),
    );
    this.capital = this.settlements[0];
    this.units = Array.from(
      { length: unitSlots },
      (_, slot) => new Unit(words, unitsAt + slot * UnitField.Size, slot, this),
    );
    this.civilians = this.units.slice(0, config.civilians.settlers + config.civilians.workers);
    this.memory = words.subarray(hashedWords + index * MemoryField.Size, hashedWords + (index + 1) * MemoryField.Size);
    this.tileOrder = board.orders[index];
    this.ranks = board.ranks[index];
  }

  /** False once its capital has fallen. */
  get alive(): boolean {
    return this.settlementCount > 0;
  }

  get army(): number {
    return this.unitCounts.warriors + this.unitCounts.archers;
  }

  /** Whether a rival's soldier is in the open near one of its settlements. */
  get hasIntruder(): boolean {
    return this.unitCounts.intruders > 0;
  }

  /** How far from its settlements its people work. */
  get workRadius(): number {
    return this.rules.config.economy.workRadius + this.bonus.workRadius;
  }

  /** Military strength. */
  get strength(): number {
    return this.unitCounts.warriors * this.warriorStrength + this.unitCounts.archers * this.archerStrength;
  }

  /** The strength of one of its units, with what its techs and its capital's stage add. */
  strengthOf(kind: UnitKind): number {
    if (kind === UnitKind.Warrior) return this.warriorStrength;
    return kind === UnitKind.Archer ? this.archerStrength : 0;
  }

  /** Gold a turn for an army of this size. */
  upkeepOf(army: number): number {
    const { upkeep, free } = this.rules.config.army;
    return atLeastZero(army - free) * upkeep;
  }

  // The rest is for `World`.

  /** Stores its techs with their count, bonuses and tile yields. Returns whether its workable tiles are affected. */
  adoptTechs(techs: number): boolean {
    const { bonus, rules } = this;
    let changesLand = false;
    this.storeTechs(techs);
    for (let changed = techs ^ this.countedTechs, tech = 0; changed !== 0; changed >>= 1, tech++) {
      if ((changed & 1) === 0) continue;
      const sign = (techs >> tech) & 1 ? 1 : -1;
      this.techCount += sign;
      for (const { name, amount } of rules.techEffects[tech]) {
        bonus[name] += (sign * amount) | 0;
        changesLand ||= LAND_BONUSES.includes(name);
      }
    }
    this.countedTechs = techs;
    this.nextTech = rules.cheapestOpenTech(techs);
    if (changesLand) this.tileYields.update(rules.config, bonus);
    return changesLand;
  }

  /** Brings `homes` and `homeDistances` in step with the settlements. */
  findHomes(): void {
    const { homes, homeDistances } = this;
    const { tileCount, distances } = this.rules.board;
    homeDistances.fill(FAR);
    for (let slot = 0; slot < this.settlementCount; slot++) {
      const row = this.settlements[slot].tile * tileCount;
      for (let tile = 0; tile < tileCount; tile++) {
        if (distances[row + tile] >= homeDistances[tile]) continue;
        homeDistances[tile] = distances[row + tile];
        homes[tile] = slot;
      }
    }
  }

  /** Follows a change in anything that `developmentRevision` stands for. */
  updateDevelopment(): void {
    const { units, army } = this.rules.config;
    const imperial = this.capital.stage === Stage.Empire ? army.empireStrength : 0;
    this.warriorStrength = units.warrior.strength + this.bonus.warriorStrength + imperial;
    this.archerStrength = units.archer.strength + this.bonus.archerStrength + imperial;
    this.prospects = 0;
    for (let slot = 0; slot < this.settlementCount; slot++) this.prospects |= prospectsOf(this.settlements[slot]);
    this.developmentRevision = after(this.developmentRevision);
  }

  /** Follows the loss of a unit, after which those behind it have moved up. */
  closeSlot(lost: number): void {
    const { civilians, civilianCount, units } = this;
    this.civilianCount = 0;
    for (let place = 0; place < civilianCount; place++) {
      const { slot } = civilians[place];
      if (slot !== lost) civilians[this.civilianCount++] = units[slot - +(slot > lost)];
    }
  }

  /** Works out the yields of all its settlements afresh. */
  updateYields(): void {
    this.rates.clear();
    for (let slot = 0, count = this.settlementCount; slot < count; slot++) this.settlements[slot].countYields();
  }
}
