import { Item, type Owner } from "../vocabulary.js";
import { Header } from "./fields.js";

/** The Cogs' collective inventory: the four elements and hearts. */
export class Stock {
  private readonly words: Int32Array;

  constructor(words: Int32Array) {
    this.words = words;
  }

  amount(item: Item): number {
    return this.words[Header.Stock + item];
  }

  /** The four elements together. */
  get elements(): number {
    return (
      this.amount(Item.Oxygen) + this.amount(Item.Carbon) + this.amount(Item.Germanium) + this.amount(Item.Silicon)
    );
  }

  deposited(item: Item): number {
    return this.words[Header.Deposited + item];
  }

  deposit(item: Item, amount: number): void {
    this.words[Header.Stock + item] += amount;
    this.words[Header.Deposited + item] += amount;
  }

  withdraw(item: Item, amount: number): void {
    this.words[Header.Stock + item] -= amount;
  }

  /** A price gives the four elements in item order. */
  canPay(price: readonly number[]): boolean {
    for (let element = 0; element < price.length; element++) {
      if (this.amount(Item.Oxygen + element) < price[element]) return false;
    }
    return true;
  }

  pay(price: readonly number[]): void {
    for (let element = 0; element < price.length; element++) this.withdraw(Item.Oxygen + element, price[element]);
  }
}

/** How many junctions each owner has, and has had. */
export class Territory {
  private readonly words: Int32Array;

  constructor(words: Int32Array) {
    this.words = words;
  }

  get junctions(): number {
    return this.words[Header.JunctionCount];
  }

  owned(owner: Owner): number {
    return this.words[Header.Owned + owner];
  }

  /** The sum of `owned` over the ticks so far. */
  held(owner: Owner): number {
    return this.words[Header.Held + owner];
  }

  gained(owner: Owner): number {
    return this.words[Header.Gained + owner];
  }

  lost(owner: Owner): number {
    return this.words[Header.Lost + owner];
  }

  addJunction(owner: Owner): void {
    this.words[Header.JunctionCount]++;
    this.words[Header.Owned + owner]++;
  }

  handOver(from: Owner, to: Owner): void {
    this.words[Header.Owned + from]--;
    this.words[Header.Lost + from]++;
    this.words[Header.Owned + to]++;
    this.words[Header.Gained + to]++;
  }
}
