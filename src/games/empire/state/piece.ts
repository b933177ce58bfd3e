import type { Unit } from "../vocabulary.js";
import { type Order, UnitField } from "./fields.js";

/** One slot in a seat's list of units. Units move up when an older one is lost, so only `id` names one for long. */
export class Piece {
  /** Whether it was struck in the turn being played. */
  struck = false;
  private readonly words: Int32Array;
  private readonly at: number;

  constructor(words: Int32Array, at: number) {
    this.words = words;
    this.at = at;
  }

  get id(): number {
    return this.words[this.at + UnitField.Id];
  }
  set id(value: number) {
    this.words[this.at + UnitField.Id] = value;
  }

  get kind(): Unit {
    return this.words[this.at + UnitField.Kind];
  }
  set kind(value: Unit) {
    this.words[this.at + UnitField.Kind] = value;
  }

  get tile(): number {
    return this.words[this.at + UnitField.Tile];
  }
  set tile(value: number) {
    this.words[this.at + UnitField.Tile] = value;
  }

  get health(): number {
    return this.words[this.at + UnitField.Health];
  }
  set health(value: number) {
    this.words[this.at + UnitField.Health] = value;
  }

  get order(): Order {
    return this.words[this.at + UnitField.Order];
  }
  set order(value: Order) {
    this.words[this.at + UnitField.Order] = value;
  }

  /** The tile that it guards, marches to, will settle or works on, or NONE. */
  get goal(): number {
    return this.words[this.at + UnitField.Goal];
  }
  set goal(value: number) {
    this.words[this.at + UnitField.Goal] = value;
  }

  get movePoints(): number {
    return this.words[this.at + UnitField.MovePoints];
  }
  set movePoints(value: number) {
    this.words[this.at + UnitField.MovePoints] = value;
  }

  /** Turns that a worker has spent on its job. */
  get work(): number {
    return this.words[this.at + UnitField.Work];
  }
  set work(value: number) {
    this.words[this.at + UnitField.Work] = value;
  }

  /** Moves the stored numbers of the `count` slots after this one up by a slot. */
  pullUp(count: number): void {
    const next = this.at + UnitField.Size;
    this.words.copyWithin(this.at, next, next + count * UnitField.Size);
  }

  clear(): void {
    for (let field = 0; field < UnitField.Size; field++) this.words[this.at + field] = 0;
    this.struck = false;
  }
}
