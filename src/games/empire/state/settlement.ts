import { computeYields, Yields } from "../rules/formulas.js";
import type { Rulebook } from "../rules/rulebook.js";
import type { Bonuses } from "../rules/techs.js";
import type { BuildingSet, Stage } from "../vocabulary.js";
import { NONE, SettlementField } from "./fields.js";
import type { Rates } from "./rates.js";
import type { TileYields } from "./tile-yields.js";
import type { WorkableTiles } from "./workable-tiles.js";

/** What a settlement needs of its seat. */
interface Owner {
  readonly index: number;
  readonly rules: Rulebook;
  readonly bonus: Bonuses;
  readonly tileYields: TileYields;
  readonly conflicts: number;
  readonly rates: Rates;
  updateDevelopment(): void;
}

/** Holds nothing between calls of `countYields`. */
const worked = { food: 0, production: 0, gold: 0 };

/**
 * One slot in a seat's list of settlements, the capital first. Only `id` names a settlement for long.
 * Its setters keep its `yields` and the seat's `rates` true.
 */
export class Settlement {
  readonly slot: number;
  /** The seat that struck the last blow in the turn being played, or NONE. */
  struckBy = NONE;
  readonly workable: WorkableTiles;
  readonly yields = new Yields();
  private readonly seat: Owner;
  private readonly words: Int32Array;
  private readonly at: number;

  constructor(words: Int32Array, at: number, slot: number, seat: Owner, workable: WorkableTiles) {
    this.words = words;
    this.at = at;
    this.slot = slot;
    this.seat = seat;
    this.workable = workable;
  }

  /** The index of its seat. */
  get owner(): number {
    return this.seat.index;
  }

  get id(): number {
    return this.words[this.at + SettlementField.Id];
  }

  get tile(): number {
    return this.words[this.at + SettlementField.Tile];
  }

  get stage(): Stage {
    return this.words[this.at + SettlementField.Stage];
  }
  set stage(value: Stage) {
    this.words[this.at + SettlementField.Stage] = value;
    this.seat.updateDevelopment();
    this.updateYields();
  }

  get buildings(): BuildingSet {
    return this.words[this.at + SettlementField.Buildings];
  }
  set buildings(value: BuildingSet) {
    this.words[this.at + SettlementField.Buildings] = value;
    this.seat.updateDevelopment();
    this.updateYields();
  }

  get population(): number {
    return this.words[this.at + SettlementField.Population];
  }
  set population(value: number) {
    this.words[this.at + SettlementField.Population] = value;
    this.updateYields();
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
    const startsOrEnds = value === 0 || this.upgradeTurns === 0;
    this.words[this.at + SettlementField.UpgradeTurns] = value;
    if (startsOrEnds) this.seat.updateDevelopment();
  }

  get damage(): number {
    return this.words[this.at + SettlementField.Damage];
  }
  set damage(value: number) {
    this.words[this.at + SettlementField.Damage] = value;
  }

  // The rest is for `Seat` and `World`.

  /** Fills an empty slot with a Hut of population 1. */
  create(id: number, tile: number): void {
    this.words[this.at + SettlementField.Id] = id;
    this.words[this.at + SettlementField.Tile] = tile;
    this.words[this.at + SettlementField.Population] = 1;
  }

  updateYields(): void {
    this.seat.rates.remove(this.yields);
    this.countYields();
  }

  /** Works out its yields and adds them to the seat's rates. It works its own tile, and the best other for each head. */
  countYields(): void {
    const { workable, yields } = this;
    const { rules, bonus, tileYields, conflicts, rates } = this.seat;
    workable.employ(this.population);
    worked.food = workable.food + tileYields.food(workable.centre) + bonus.centreFood;
    worked.production = workable.production + tileYields.production(workable.centre);
    worked.gold = workable.gold + tileYields.gold(workable.centre) + bonus.centreGold;
    computeYields(rules.config, this, worked, conflicts, yields);
    yields.culture += bonus.centreCulture;
    rates.add(yields);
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
