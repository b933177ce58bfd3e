import { NONE, Order } from "../state/fields.js";
import type { Unit } from "../state/unit.js";
import { Act, isMilitary } from "../vocabulary.js";
import { Target, WAIT } from "./catalogue.js";
import { canWaitFor, type Realm, settlementOf } from "./command.js";
import type { CommandQueue } from "./command-queue.js";
import { Intent } from "./intent.js";
import type { Survey } from "./survey.js";

/** Whether a unit is a soldier that has yet to be given an order. */
export function lacksOrder(unit: Unit, order: Order, goal: number): boolean {
  return isMilitary(unit.kind) && (unit.order !== order || unit.goal !== goal);
}

/** The tile that an order to soldiers sends them to, or NONE for a hunt. */
export function goalOf({ seat }: Realm, { action, aim }: Intent): number {
  return action === Act.MoveUnitsDefensive && aim.tile === NONE ? settlementOf(seat, aim.settlement).tile : aim.tile;
}

/** Keeps a seat's soldiers, new ones too, under its standing order. */
export class Army {
  /** WAIT while there is none. */
  readonly standing = new Intent();
  private readonly realm: Realm;
  private readonly survey: Survey;
  private readonly orders: CommandQueue;
  private readonly command = new Intent();
  /** Whether the standing order follows the rivals' soldiers, as some do that were given no target. */
  private follows = false;
  /** The ids of the soldiers with orders of their own, which hold until the whole army gets its next. */
  private readonly detached = new Set<number>();

  constructor(realm: Realm, survey: Survey, orders: CommandQueue) {
    this.realm = realm;
    this.survey = survey;
    this.orders = orders;
  }

  /** Where the army is bound, or the front if it hunts or has no order. */
  get goal(): number {
    const goal = goalOf(this.realm, this.standing);
    return goal === NONE ? this.survey.front.tile : goal;
  }

  start(intent: Intent, wasAimed: boolean): void {
    const { units } = intent.aim;
    if (units === undefined) {
      if (this.detached.size > 0) this.detached.clear();
      this.standing.copy(intent);
      this.follows = !wasAimed;
    } else {
      const command = new Intent();
      command.copy(intent);
      for (const id of units) this.detached.add(id);
      this.orders.add(command);
    }
    this.giveOrder();
  }

  /** Follows what has happened. Returns whether the standing order has just ended. */
  update(): boolean {
    const { standing } = this;
    if (standing.id === WAIT) return false;
    const { target } = standing.skill;
    if (target === Target.Intruder) standing.aim.tile = this.survey.intruder;
    else if (target === Target.Front && this.follows) standing.aim.settlement = this.survey.front.id;
    const hasEnded = !this.holds(standing);
    if (hasEnded) standing.reset(WAIT);
    this.giveOrder();
    return hasEnded;
  }

  /** Whether an order to soldiers has something left to do. */
  holds(intent: Intent): boolean {
    const { world, seat } = this.realm;
    const { tile } = intent.aim;
    const { target } = intent.skill;
    if (target === Target.RivalCapital || target === Target.RivalSettlement) {
      if (world.settled[tile] === 0 || world.occupancy.holders[tile] === seat.index) return false;
    }
    return (target !== Target.Intruder || tile !== NONE) && canWaitFor(this.realm, intent);
  }

  /** Queues the standing order if a soldier lacks it. */
  private giveOrder(): void {
    const { realm, standing, command, detached, orders } = this;
    const { seat } = realm;
    orders.cancel(command);
    if (standing.id === WAIT) return;
    const goal = goalOf(realm, standing);
    const attack = goal === NONE ? Order.Hunt : Order.March;
    const order = standing.action === Act.MoveUnitsDefensive ? Order.Guard : attack;
    let slot = seat.unitCount - 1;
    while (slot >= 0 && (!lacksOrder(seat.units[slot], order, goal) || detached.has(seat.units[slot].id))) slot--;
    if (slot < 0) return;
    command.copy(standing);
    if (detached.size > 0) command.aim.units = this.mainBody();
    orders.add(command);
  }

  /** The ids of the soldiers that follow the standing order. */
  mainBody(): number[] {
    const { units, unitCount } = this.realm.seat;
    return units
      .slice(0, unitCount)
      .flatMap(({ id, kind }) => (isMilitary(kind) && !this.detached.has(id) ? [id] : []));
  }
}
