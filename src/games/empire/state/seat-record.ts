import type { Stocks } from "../rules/formulas.js";
import type { Act } from "../vocabulary.js";
import { type Result, SeatField, Stock, type Tally } from "./fields.js";

/** The numbers that the flat state holds for a seat. `Seat` adds what follows from them. */
export class SeatRecord implements Stocks {
  private readonly words: Int32Array;
  private readonly at: number;

  constructor(words: Int32Array, at: number) {
    this.words = words;
    this.at = at;
  }

  get food(): number {
    return this.words[this.at + SeatField.Stocks + Stock.Food];
  }
  set food(value: number) {
    this.words[this.at + SeatField.Stocks + Stock.Food] = value;
  }

  get production(): number {
    return this.words[this.at + SeatField.Stocks + Stock.Production];
  }
  set production(value: number) {
    this.words[this.at + SeatField.Stocks + Stock.Production] = value;
  }

  get gold(): number {
    return this.words[this.at + SeatField.Stocks + Stock.Gold];
  }
  set gold(value: number) {
    this.words[this.at + SeatField.Stocks + Stock.Gold] = value;
  }

  get wood(): number {
    return this.words[this.at + SeatField.Stocks + Stock.Wood];
  }
  set wood(value: number) {
    this.words[this.at + SeatField.Stocks + Stock.Wood] = value;
  }

  get stone(): number {
    return this.words[this.at + SeatField.Stocks + Stock.Stone];
  }
  set stone(value: number) {
    this.words[this.at + SeatField.Stocks + Stock.Stone] = value;
  }

  stock(stock: Stock): number {
    return this.words[this.at + SeatField.Stocks + stock];
  }
  setStock(stock: Stock, value: number): void {
    this.words[this.at + SeatField.Stocks + stock] = value;
  }

  pay(cost: Stocks): void {
    this.food -= cost.food;
    this.production -= cost.production;
    this.gold -= cost.gold;
    this.wood -= cost.wood;
    this.stone -= cost.stone;
  }

  /** The tile on which its capital was founded. */
  get start(): number {
    return this.words[this.at + SeatField.Start];
  }
  set start(value: number) {
    this.words[this.at + SeatField.Start] = value;
  }

  get result(): Result {
    return this.words[this.at + SeatField.Result];
  }
  set result(value: Result) {
    this.words[this.at + SeatField.Result] = value;
  }

  /** The tick at which its result was decided. */
  get endedAt(): number {
    return this.words[this.at + SeatField.EndedAt];
  }
  set endedAt(value: number) {
    this.words[this.at + SeatField.EndedAt] = value;
  }

  get settlementCount(): number {
    return this.words[this.at + SeatField.SettlementCount];
  }
  set settlementCount(value: number) {
    this.words[this.at + SeatField.SettlementCount] = value;
  }

  get unitCount(): number {
    return this.words[this.at + SeatField.UnitCount];
  }
  set unitCount(value: number) {
    this.words[this.at + SeatField.UnitCount] = value;
  }

  /** The unlocked techs: bit `id` is set for each. `World.setTechs` changes them. */
  get techs(): number {
    return this.words[this.at + SeatField.Techs];
  }
  protected storeTechs(value: number): void {
    this.words[this.at + SeatField.Techs] = value;
  }

  /** The tech under way, or NONE. */
  get researching(): number {
    return this.words[this.at + SeatField.Researching];
  }
  set researching(value: number) {
    this.words[this.at + SeatField.Researching] = value;
  }

  /** Science toward that tech. */
  get science(): number {
    return this.words[this.at + SeatField.Science];
  }
  set science(value: number) {
    this.words[this.at + SeatField.Science] = value;
  }

  /** The lifetime total. */
  get culture(): number {
    return this.words[this.at + SeatField.Culture];
  }
  set culture(value: number) {
    this.words[this.at + SeatField.Culture] = value;
  }

  get cultureMeter(): number {
    return this.words[this.at + SeatField.CultureMeter];
  }
  set cultureMeter(value: number) {
    this.words[this.at + SeatField.CultureMeter] = value;
  }

  /** What its settlements made in the last turn, before upkeep. */
  get lastGoldRate(): number {
    return this.words[this.at + SeatField.LastGoldRate];
  }
  set lastGoldRate(value: number) {
    this.words[this.at + SeatField.LastGoldRate] = value;
  }

  get lastScienceRate(): number {
    return this.words[this.at + SeatField.LastScienceRate];
  }
  set lastScienceRate(value: number) {
    this.words[this.at + SeatField.LastScienceRate] = value;
  }

  /** The last turn in which it fought a rival, or 0 if it never has. */
  clashTurn(rival: number): number {
    return this.words[this.at + SeatField.ClashTurns + rival];
  }
  setClashTurn(rival: number, value: number): void {
    this.words[this.at + SeatField.ClashTurns + rival] = value;
  }

  /** The tick from which an action's cooldown is over. */
  readyAt(action: Act): number {
    return this.words[this.at + SeatField.ReadyAt + action];
  }
  setReadyAt(action: Act, value: number): void {
    this.words[this.at + SeatField.ReadyAt + action] = value;
  }

  tally(tally: Tally): number {
    return this.words[this.at + SeatField.Tallies + tally];
  }
  setTally(tally: Tally, value: number): void {
    this.words[this.at + SeatField.Tallies + tally] = value;
  }

  count(tally: Tally): void {
    this.words[this.at + SeatField.Tallies + tally]++;
  }
}
