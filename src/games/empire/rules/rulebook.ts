import type { EmpireConfig } from "../config/schema.js";
import { type Board, boardFor } from "../map/board.js";
import { type Surroundings, surroundingsOf } from "../map/surroundings.js";
import { Deposit, Terrain } from "../map/terrain.js";
import { Header, MemoryField, NONE, SeatField, SettlementField, UnitField } from "../state/fields.js";
import { Prices } from "../state/prices.js";
import { UNIT_NAMES } from "../vocabulary.js";
import { BONUS_NAMES, type BonusName, isOpen, TECH_NAMES } from "./techs.js";

/** Terrain, deposits, owners and improvements. */
const TILE_PLANES = 4;

/** The ticks from one use of each action to the next, by `Act`. */
export function cooldownsOf({ cooldowns }: EmpireConfig): number[] {
  const { expand, settler, soldier, worker, upgrade, research, attack, defend, collect, granary, barracks, civic } =
    cooldowns;
  return [0, expand, settler, soldier, worker, upgrade, research, attack, defend, collect, granary, barracks, civic];
}

export function unitSlotsOf({ army, civilians }: EmpireConfig): number {
  return army.most + civilians.settlers + civilians.workers;
}

/** A config with the tables that follow from it. All the worlds of an arena share one. */
export class Rulebook {
  readonly config: EmpireConfig;
  readonly board: Board;
  readonly surroundings: Surroundings;
  readonly prices: Prices;
  /** The seat of each agent. */
  readonly agentSeats: readonly number[];
  /** By `Act`. */
  readonly cooldowns: readonly number[];
  /** By `UnitKind`. */
  readonly healths: readonly number[];
  readonly ranges: readonly number[];
  /** The longest range of any unit or settlement. */
  readonly reach: number;
  /** By tech. */
  readonly techBases: readonly number[];
  readonly techEffects: readonly (readonly { readonly name: BonusName; readonly amount: number }[])[];
  /** The techs by rising base, then id. */
  readonly techsByPrice: readonly number[];
  readonly unitSlots: number;
  /** The sizes, in words, of the parts of the flat state. */
  readonly planeWords: number;
  readonly seatWords: number;
  readonly hashedWords: number;
  readonly stateWords: number;

  constructor(resolved: EmpireConfig) {
    // Parsed JSON has fixed shapes, which engines read several times faster than the objects that zod builds.
    const config: EmpireConfig = JSON.parse(JSON.stringify(resolved));
    const { units, settlements } = config;
    const board = boardFor(config.size);
    this.config = config;
    this.board = board;
    this.surroundings = surroundingsOf(board);
    this.prices = new Prices(config);
    this.agentSeats = (config.seats ?? []).flatMap((player, seat) => (player === "agent" ? [seat] : []));
    this.cooldowns = cooldownsOf(config);
    this.healths = UNIT_NAMES.map((name) => units[name].health);
    this.ranges = [units.warrior.range, units.archer.range, 0, 0];
    this.reach = Math.max(...this.ranges, settlements.range);
    const bases = TECH_NAMES.map((name) => config.techs[name].base);
    this.techBases = bases;
    this.techEffects = TECH_NAMES.map((tech) =>
      BONUS_NAMES.map((name) => ({ name, amount: config.techs[tech][name] ?? 0 })).filter(({ amount }) => amount > 0),
    );
    this.techsByPrice = [...bases.keys()].sort((a, b) => bases[a] - bases[b]);
    this.unitSlots = unitSlotsOf(config);
    this.planeWords = Math.ceil(board.tileCount / Int32Array.BYTES_PER_ELEMENT);
    this.seatWords = SeatField.Size + settlements.most * SettlementField.Size + this.unitSlots * UnitField.Size;
    this.hashedWords = Header.Size + TILE_PLANES * this.planeWords + board.seats * this.seatWords;
    this.stateWords = this.hashedWords + board.seats * MemoryField.Size;
  }

  /** The first word of a seat in the flat state. */
  seatAt(seat: number): number {
    return Header.Size + TILE_PLANES * this.planeWords + seat * this.seatWords;
  }

  /** What a tile counts for when the best claim is chosen. */
  tileValue(terrain: Terrain, deposit: Deposit): number {
    const { terrain: lands, deposits } = this.config;
    if (terrain === Terrain.Mountains) return lands.mountains.value;
    const bare = terrain === Terrain.Hills ? lands.hills.value : lands.plains.value;
    return deposit === Deposit.None ? bare : bare + deposits.value;
  }

  /** The cheapest tech that could be started once some are unlocked, or NONE. */
  cheapestOpenTech(unlocked: number): number {
    for (const tech of this.techsByPrice) if (isOpen(tech, unlocked)) return tech;
    return NONE;
  }

  /** The science that unlocks a tech. */
  scienceFor(tech: number): number {
    return this.techBases[tech] * this.config.research.science;
  }
}
