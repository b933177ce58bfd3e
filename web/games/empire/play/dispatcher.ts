import type { Action } from "../../../../src/core/game.js";
import { counted } from "../../../../src/core/words.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import type { Session } from "../../../session/session.js";
import { seatOf, worldOf } from "../world.js";
import { Alerts } from "./alerts.js";
import { availabilityOf } from "./availability.js";
import { type Command, isSame, toAction } from "./command.js";
import { OrderQueue } from "./order-queue.js";
import type { StandingOrder } from "./standing.js";

const LONGEST_WAIT_TURNS = 20;

export interface Notice {
  readonly text: string;
  readonly tone: "plain" | "refusal" | "alarm";
  /** A command that was refused for its price alone. Giving it again queues it. */
  readonly unaffordable?: Command;
}

/** Ticks that are being played one by one while the game is paused. */
interface Run {
  readonly until: number;
  readonly stopsAtNews: boolean;
}

/** Carries one person's orders into a session, and moves time on for them. */
export class Dispatcher {
  readonly realm: Realm;
  readonly orders = new OrderQueue((text) => this.say(text, "refusal"));
  notice: Notice | undefined;
  pausesOnAlarm = true;
  run: Run | undefined;

  private readonly session: Session;
  private readonly agent: number;
  private readonly alerts: Alerts;
  private latestTick: number;

  constructor(session: Session, agent: number) {
    this.session = session;
    this.agent = agent;
    this.realm = { world: worldOf(session.env), seat: seatOf(session.env, agent) };
    this.alerts = new Alerts(this.realm, this.orders);
    this.latestTick = session.tick;
    session.subscribe(() => this.follow());
  }

  /** For `session.actionSource`, which asks at the last moment: so nothing is sent that has become invalid. */
  nextAction(): Action | undefined {
    const command = this.orders.take(this.realm);
    return command && toAction(this.realm, command);
  }

  /** Carries out a command, queues it or says why not. Returns whether it was accepted. */
  give(command: Command): boolean {
    const { session, notice } = this;
    this.returnToPresent();
    const { state, why } = availabilityOf(this.realm, command);
    const insists = notice?.unaffordable !== undefined && isSame(notice.unaffordable, command);
    if (state === "barred" || (state === "short" && !insists)) {
      this.say(`${command.label}: ${why}`, "refusal", state === "short" ? command : undefined);
      return false;
    }
    this.orders.add(command);
    this.alerts.forgetPassed();
    this.say(state === "ready" ? undefined : `${command.label} is queued. ${why}`);
    if (state === "ready" && !session.playing && !this.run?.stopsAtNews) {
      this.runUntil((this.run?.until ?? session.tick) + 1, false);
    }
    return true;
  }

  cancel(command: Command | undefined): void {
    if (command === undefined) return;
    this.orders.cancel(command);
    this.say(`${command.label} is cancelled.`);
  }

  toggle(order: StandingOrder): void {
    const { standing } = this.orders;
    if (!standing.delete(order)) standing.add(order);
    this.say(standing.has(order) ? order.about : undefined);
  }

  togglePausing(): void {
    this.pausesOnAlarm = !this.pausesOnAlarm;
    this.session.notify();
  }

  nextTurn(): void {
    const { ticksPerTurn } = this.realm.world.config;
    const from = this.run?.stopsAtNews === false ? this.run.until : this.session.timeline.length;
    this.say(undefined);
    this.runUntil(from - (from % ticksPerTurn) + ticksPerTurn, false);
  }

  /** Plays on until something new can be done, or stops doing so. */
  toggleWaiting(): void {
    const { session } = this;
    if (this.run?.stopsAtNews) {
      this.stop(undefined);
      return;
    }
    this.returnToPresent();
    this.alerts.news();
    this.say(undefined);
    this.runUntil(session.tick + LONGEST_WAIT_TURNS * this.realm.world.config.ticksPerTurn, true);
  }

  say(text: string | undefined, tone: Notice["tone"] = "plain", unaffordable?: Command): void {
    this.notice = text === undefined ? undefined : { text, tone, unaffordable };
    this.session.notify();
  }

  private returnToPresent(): void {
    const { session } = this;
    if (session.tick < session.timeline.length) session.seek(session.timeline.length);
  }

  private runUntil(until: number, stopsAtNews: boolean): void {
    const { session } = this;
    if (session.ended) return;
    this.returnToPresent();
    if (session.playing) session.setPlaying(false);
    const isUnderWay = this.run !== undefined;
    this.run = { until, stopsAtNews };
    if (!isUnderWay) session.stepBy(1);
  }

  private stop(text: string | undefined, tone?: Notice["tone"]): void {
    this.run = undefined;
    this.say(text, tone);
  }

  private follow(): void {
    const { session } = this;
    const isSteering = session.isLive && session.agent === this.agent;
    if (!isSteering || session.playing) this.run = undefined;
    if (!isSteering || session.tick <= this.latestTick) return;
    this.latestTick = session.tick;
    const alarm = this.alerts.alarm();
    if (alarm !== undefined && this.pausesOnAlarm) {
      if (session.playing) session.setPlaying(false);
      this.stop(`Paused. ${alarm}`, "alarm");
    } else if (this.run !== undefined) this.runOn(this.run);
  }

  private runOn({ until, stopsAtNews }: Run): void {
    const news = stopsAtNews ? this.alerts.news() : undefined;
    if (news !== undefined) this.stop(news);
    else if (this.session.tick < until) this.session.stepBy(1);
    else if (stopsAtNews) this.stop(`Nothing new in ${counted(LONGEST_WAIT_TURNS, "turn")}.`);
    else this.run = undefined;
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
