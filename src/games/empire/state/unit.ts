import type { Rulebook } from "../rules/rulebook.js";
import { isMilitary, type UnitKind } from "../vocabulary.js";
import { NONE, Order, UnitField } from "./fields.js";
import type { UnitCounts } from "./unit-counts.js";

/** What a unit needs of its seat. */
interface Owner {
  readonly index: number;
  readonly rules: Rulebook;
  readonly unitCounts: UnitCounts;
}

/**
 * One slot in a seat's list of units. Units move up when an older one is lost, so only `id` names one for long.
 * Its setters keep the seat's `UnitCounts` true.
 */
export class Unit {
  readonly slot: number;
  /** The last turn in which it was struck. Only the turn being played asks, so the flat state leaves it out. */
  struckTurn = NONE;
  private readonly words: Int32Array;
  private readonly at: number;
  private readonly seat: Owner;

  constructor(words: Int32Array, at: number, slot: number, seat: Owner) {
    this.slot = slot;
    this.words = words;
    this.at = at;
    this.seat = seat;
  }

  /** The index of its seat. */
  get owner(): number {
    return this.seat.index;
  }

  get id(): number {
    return this.words[this.at + UnitField.Id];
  }

  get kind(): UnitKind {
    return this.words[this.at + UnitField.Kind];
  }

  /** `World.moveUnit` changes it. */
  get tile(): number {
    return this.words[this.at + UnitField.Tile];
  }

  get fullHealth(): number {
    return this.seat.rules.healths[this.kind];
  }

  get health(): number {
    return this.words[this.at + UnitField.Health];
  }
  set health(value: number) {
    const { health, fullHealth } = this;
    this.seat.unitCounts.wounded += Number(value < fullHealth) - Number(health < fullHealth);
    this.words[this.at + UnitField.Health] = value;
  }

  get order(): Order {
    return this.words[this.at + UnitField.Order];
  }

  setOrder(order: Order, goal: number): void {
    if (this.order === order && this.goal === goal) return;
    this.countActivity(-1);
    this.words[this.at + UnitField.Order] = order;
    this.words[this.at + UnitField.Goal] = goal;
    this.countActivity(1);
  }

  /** The tile that it guards, marches to, will settle or works on, or NONE. */
  get goal(): number {
    return this.words[this.at + UnitField.Goal];
  }
  set goal(value: number) {
    this.write(UnitField.Goal, value);
  }

  get movePoints(): number {
    return this.words[this.at + UnitField.MovePoints];
  }
  set movePoints(value: number) {
    // A unit that is away from its goal counts as moving whatever its points.
    if (this.goal === this.tile) this.write(UnitField.MovePoints, value);
    else this.words[this.at + UnitField.MovePoints] = value;
  }

  /** Turns that a worker has spent on its job. */
  get work(): number {
    return this.words[this.at + UnitField.Work];
  }
  set work(value: number) {
    this.words[this.at + UnitField.Work] = value;
  }

  // The rest is for `World`.

  /** Fills an empty slot with a unit in full health, which guards the tile that it stands on. */
  create(id: number, kind: UnitKind, tile: number): void {
    const { words, at } = this;
    words[at + UnitField.Id] = id;
    words[at + UnitField.Kind] = kind;
    words[at + UnitField.Tile] = tile;
    words[at + UnitField.Goal] = tile;
    words[at + UnitField.Health] = this.fullHealth;
  }

  putOn(tile: number): void {
    this.write(UnitField.Tile, tile);
  }

  /** Adds it to its seat's counts (1), or takes it off them (-1). */
  count(change: number): void {
    this.seat.unitCounts.add(this.kind, change);
    if (this.health < this.fullHealth) this.seat.unitCounts.wounded += change;
    this.countActivity(change);
  }

  /** Moves the stored numbers of the `count` slots after this one up by a slot. */
  pullUp(count: number): void {
    const next = this.at + UnitField.Size;
    this.words.copyWithin(this.at, next, next + count * UnitField.Size);
  }

  clear(): void {
    for (let field = 0; field < UnitField.Size; field++) this.words[this.at + field] = 0;
    this.struckTurn = NONE;
  }

  private write(field: UnitField, value: number): void {
    if (this.words[this.at + field] === value) return;
    // A soldier that attacks counts as moving wherever it is.
    const isGuarding = this.order === Order.Guard;
    if (isGuarding) this.countActivity(-1);
    this.words[this.at + field] = value;
    if (isGuarding) this.countActivity(1);
  }

  private countActivity(change: number): void {
    if (!isMilitary(this.kind)) return;
    const isAttacking = this.order !== Order.Guard;
    if (isAttacking) this.seat.unitCounts.attacking += change;
    if (isAttacking || this.goal !== this.tile || this.movePoints > 0) this.seat.unitCounts.moving += change;
  }
}
