import { Gear, gearItem, Item, type Vibe } from "../vocabulary.js";
import { AgentField, type Tally } from "./fields.js";

export const FAILED = -1;

/** Names the words of one agent in the flat state. */
export class Agent {
  private readonly words: Int32Array;
  private readonly base: number;

  constructor(words: Int32Array, base: number) {
    this.words = words;
    this.base = base;
  }

  /** How much it holds of an item that is not gear. */
  amount(item: Item): number {
    return this.words[this.base + AgentField.Amounts + item];
  }

  /** Sets the amount of an item that is not gear, and counts any rise as gained. */
  hold(item: Item, amount: number): void {
    const rise = amount - this.amount(item);
    this.words[this.base + AgentField.Gained + item] += Math.max(rise, 0);
    this.words[this.base + AgentField.Amounts + item] = amount;
  }

  wear(gear: Gear): void {
    this.words[this.base + AgentField.Gear] = gear;
    if (gear !== Gear.None) this.words[this.base + AgentField.Gained + gearItem(gear)]++;
  }

  gained(item: Item): number {
    return this.words[this.base + AgentField.Gained + item];
  }

  tally(tally: Tally): number {
    return this.words[this.base + AgentField.Tallies + tally];
  }

  count(tally: Tally): void {
    this.words[this.base + AgentField.Tallies + tally]++;
  }

  get energy(): number {
    return this.amount(Item.Energy);
  }

  get hearts(): number {
    return this.amount(Item.Heart);
  }

  get hp(): number {
    return this.amount(Item.Hp);
  }

  get influence(): number {
    return this.amount(Item.Influence);
  }

  /** The four elements together. */
  get cargo(): number {
    return (
      this.amount(Item.Oxygen) + this.amount(Item.Carbon) + this.amount(Item.Germanium) + this.amount(Item.Silicon)
    );
  }

  get gear(): Gear {
    return this.words[this.base + AgentField.Gear];
  }

  get vibe(): Vibe {
    return this.words[this.base + AgentField.Vibe];
  }

  /** The id of this tick's action, or `FAILED`. */
  get lastAction(): number {
    return this.words[this.base + AgentField.LastAction];
  }

  get row(): number {
    return this.words[this.base + AgentField.Row];
  }

  get column(): number {
    return this.words[this.base + AgentField.Column];
  }

  /** Its index in the padded grid. */
  get cell(): number {
    return this.words[this.base + AgentField.Cell];
  }

  get startRow(): number {
    return this.words[this.base + AgentField.StartRow];
  }

  get startColumn(): number {
    return this.words[this.base + AgentField.StartColumn];
  }

  startAt(row: number, column: number, cell: number): void {
    this.words[this.base + AgentField.StartRow] = row;
    this.words[this.base + AgentField.StartColumn] = column;
    this.words[this.base + AgentField.Row] = row;
    this.words[this.base + AgentField.Column] = column;
    this.words[this.base + AgentField.Cell] = cell;
  }
}
