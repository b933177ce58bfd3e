import type { Action } from "../../../../src/core/game.js";
import type { Availability } from "../../../../src/games/empire/skills/availability.js";
import { isArmyOrder, type Realm } from "../../../../src/games/empire/skills/command.js";
import type { Session } from "../../../session/session.js";
import { seatOf, worldOf } from "../world.js";
import { armyOrderText } from "./army-orders.js";
import { Chances } from "./chances.js";
import { Clock } from "./clock.js";
import { type Command, toAction } from "./command.js";
import type { Notice } from "./notice.js";
import { OrderQueue } from "./order-queue.js";
import type { StandingOrder } from "./standing.js";

/** What to do with a command that cannot be paid for: refuse it, queue it last, or put it before the queue. */
export type Insistence = "none" | "saveUp" | "first";

/** Carries one person's orders into a session. */
export class Dispatcher {
  /** At the session's cursor. */
  readonly realm: Realm;
  readonly orders = new OrderQueue((text) => this.say(text, "refusal"));
  readonly clock: Clock;
  notice: Notice | undefined;

  private readonly session: Session;
  private readonly chances: Chances;

  constructor(session: Session, agent: number) {
    this.session = session;
    this.realm = { world: worldOf(session.env), seat: seatOf(session.env, agent) };
    this.chances = new Chances(this.realm, this.orders);
    this.clock = new Clock(session, agent, this.realm, this.chances, (notice) => this.show(notice));
  }

  /** The controls then show the past's labels and prices, so none of them may act. */
  get isLookingBack(): boolean {
    return this.session.tick < this.session.timeline.length;
  }

  returnToPresent(): void {
    this.session.seek(this.session.timeline.length);
  }

  availabilityOf(command: Command): Availability {
    return this.orders.availabilityOf(this.realm, command);
  }

  /** For `session.actionSource`, which asks at the last moment: so nothing is sent that has become invalid. */
  nextAction(): Action | undefined {
    const command = this.orders.take(this.realm);
    return command && toAction(this.realm, command);
  }

  /** Carries out a command, queues it or says why not. Returns whether it was accepted. */
  give(command: Command, insistence: Insistence): boolean {
    const { realm, orders } = this;
    if (this.isLookingBack) return false;
    const asked = this.availabilityOf(command);
    if (asked.state === "barred" || (asked.state === "short" && insistence === "none")) {
      const unaffordable = asked.state === "short" ? command : undefined;
      this.show({ text: `${command.label}: ${asked.why}`, tone: "refusal", unaffordable });
      return false;
    }
    if (insistence === "first") orders.queue.unshift(command);
    else orders.add(command);
    this.chances.forgetPassed();
    const { state, why } = this.availabilityOf(command);
    const queued = state === "ready" ? undefined : `${command.label} is queued. ${why}`;
    this.say(isArmyOrder(command) ? `Ordered ${armyOrderText(realm, command)} ${queued ?? ""}`.trim() : queued);
    if (state === "ready") this.clock.playOrder();
    return true;
  }

  cancel(command: Command | undefined): void {
    if (command === undefined || this.isLookingBack) return;
    this.orders.cancel(command);
    this.say(`${command.label} is cancelled.`);
  }

  toggle(order: StandingOrder): void {
    const { standing } = this.orders;
    if (this.isLookingBack) return;
    if (!standing.delete(order)) standing.add(order);
    this.say(standing.has(order) ? order.about : `The standing order ${order.label} is off.`);
  }

  togglePausing(): void {
    const { clock } = this;
    clock.pausesOnAlarm = !clock.pausesOnAlarm;
    this.say(`A running game ${clock.pausesOnAlarm ? "pauses" : "does not pause"} for threats, battles and losses.`);
  }

  say(text: string | undefined, tone: Notice["tone"] = "plain"): void {
    this.show(text === undefined ? undefined : { text, tone });
  }

  private show(notice: Notice | undefined): void {
    this.notice = notice;
    this.session.notify();
  }
}

const dispatchers = new WeakMap<Session, Dispatcher[]>();

/** It lasts as long as its session, so that orders stand while no panel shows them. */
export function dispatcherOf(session: Session, agent: number): Dispatcher {
  const byAgent = dispatchers.get(session) ?? [];
  dispatchers.set(session, byAgent);
  byAgent[agent] ??= new Dispatcher(session, agent);
  return byAgent[agent];
}
