import { Yields } from "../formulas.js";
import type { BuildingSet, Stage } from "../vocabulary.js";
import { NONE, SettlementField } from "./fields.js";
import type { Hinterland } from "./hinterland.js";
import type { Rates } from "./rates.js";

/** One slot in a seat's list of settlements, the capital first. Only `id` names a settlement for long. */
export class Settlement {
  readonly slot: number;
  /** The seat that struck the last blow in the turn being played, or NONE. */
  struckBy = NONE;
  /** Caches that `yieldsOf` keeps: read them through it. */
  readonly hinterland: Hinterland;
  readonly yields = new Yields();
  /** The number of conflicts that the caches were computed for, or NONE if they are out of date. */
  cachedConflicts = NONE;
  private readonly seatRates: Rates;
  private readonly words: Int32Array;
  private readonly at: number;

  constructor(words: Int32Array, at: number, slot: number, hinterland: Hinterland, seatRates: Rates) {
    this.words = words;
    this.at = at;
    this.slot = slot;
    this.hinterland = hinterland;
    this.seatRates = seatRates;
  }

  get id(): number {
    return this.words[this.at + SettlementField.Id];
  }
  set id(value: number) {
    this.words[this.at + SettlementField.Id] = value;
  }

  get tile(): number {
    return this.words[this.at + SettlementField.Tile];
  }
  set tile(value: number) {
    this.words[this.at + SettlementField.Tile] = value;
  }

  get stage(): Stage {
    return this.words[this.at + SettlementField.Stage];
  }
  set stage(value: Stage) {
    this.words[this.at + SettlementField.Stage] = value;
  }

  get buildings(): BuildingSet {
    return this.words[this.at + SettlementField.Buildings];
  }
  set buildings(value: BuildingSet) {
    this.words[this.at + SettlementField.Buildings] = value;
  }

  get population(): number {
    return this.words[this.at + SettlementField.Population];
  }
  set population(value: number) {
    this.words[this.at + SettlementField.Population] = value;
  }

  get growth(): number {
    return this.words[this.at + SettlementField.Growth];
  }
  set growth(value: number) {
    this.words[this.at + SettlementField.Growth] = value;
  }

  /** Turns until the next stage, or 0 if it is not upgrading. */
  get upgradeTurns(): number {
    return this.words[this.at + SettlementField.UpgradeTurns];
  }
  set upgradeTurns(value: number) {
    this.words[this.at + SettlementField.UpgradeTurns] = value;
  }

  get damage(): number {
    return this.words[this.at + SettlementField.Damage];
  }
  set damage(value: number) {
    this.words[this.at + SettlementField.Damage] = value;
  }

  /** Call it when anything that the yields depend on has changed. */
  outdateYields(): void {
    this.cachedConflicts = NONE;
    this.seatRates.conflicts = NONE;
  }

  /** Takes over the settlement in another slot. */
  copy(from: Settlement): void {
    this.words.copyWithin(this.at, from.at, from.at + SettlementField.Size);
    this.struckBy = from.struckBy;
  }

  clear(): void {
    this.words.fill(0, this.at, this.at + SettlementField.Size);
    this.struckBy = NONE;
  }
}
