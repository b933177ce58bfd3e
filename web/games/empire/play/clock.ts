import type { GameEvent } from "../../../../src/core/events.js";
import { counted } from "../../../../src/core/words.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import { Tally } from "../../../../src/games/empire/state/fields.js";
import type { Session } from "../../../session/session.js";
import { isInContact, soldiersOf } from "./army-orders.js";
import type { Chances } from "./chances.js";
import { newsFor } from "./news.js";
import type { Notice } from "./notice.js";

const LONGEST_WAIT_TURNS = 20;

/** Ticks that are being played one by one while the game is paused. */
interface Run {
  readonly until: number;
  readonly purpose: "order" | "turn" | "chance" | "fight";
}

/** Moves time on for one person, and stops it for their news. */
export class Clock {
  /** Whether alarms pause a game that is playing. They always stop a run. */
  pausesOnAlarm = true;

  private readonly session: Session;
  private readonly agent: number;
  private readonly realm: Realm;
  private readonly chances: Chances;
  private readonly show: (notice: Notice | undefined) => void;
  private run: Run | undefined;
  private latestTick: number;
  /** The events of the run so far. A playing game keeps older ones only while the person fights on. */
  private unheard: GameEvent[] = [];
  /** What the last stop said, until time moves on. */
  private stop: Notice | undefined;
  /** While the person fights on, losses alarm them only once their tally reaches this. Otherwise 0. */
  private bearableLosses = 0;

  constructor(session: Session, agent: number, realm: Realm, chances: Chances, show: Clock["show"]) {
    this.session = session;
    this.agent = agent;
    this.realm = realm;
    this.chances = chances;
    this.show = show;
    this.latestTick = session.timeline.length;
    session.subscribe(() => this.follow());
  }

  get isRunning(): boolean {
    return this.run !== undefined;
  }

  get isWaiting(): boolean {
    return this.run?.purpose === "chance" || this.run?.purpose === "fight";
  }

  /** Plays the tick that an order needs, unless time is passing anyway. */
  playOrder(): void {
    const { session, run } = this;
    if (!session.playing && !this.isWaiting) this.start((run?.until ?? session.tick) + 1, run?.purpose ?? "order");
  }

  nextTurn(): void {
    const { ticksPerTurn } = this.realm.world.config;
    const from = this.run === undefined || this.isWaiting ? this.session.tick : this.run.until;
    this.show(undefined);
    this.start(from - (from % ticksPerTurn) + ticksPerTurn, "turn");
  }

  /** Plays on until there is an alarm or something new can be done, or stops doing so. */
  toggleWaiting(): void {
    if (this.isWaiting) this.finish(undefined);
    else this.wait("chance");
  }

  /** Plays on through losses, until the battle ends, half the army has fallen, or something else alarms. */
  fightOn(): void {
    this.bearLosses();
    this.wait("fight");
  }

  private bearLosses(): void {
    const { seat } = this.realm;
    this.bearableLosses = seat.tally(Tally.Losses) + Math.max(1, seat.army / 2);
  }

  private wait(purpose: Run["purpose"]): void {
    this.chances.fresh();
    this.show(undefined);
    this.start(this.session.tick + LONGEST_WAIT_TURNS * this.realm.world.config.ticksPerTurn, purpose);
  }

  private start(until: number, purpose: Run["purpose"]): void {
    const { session, isRunning } = this;
    if (session.ended) return;
    if (session.playing) session.setPlaying(false);
    if (purpose !== "fight") this.bearableLosses = 0;
    this.run = { until, purpose };
    if (isRunning) return;
    this.unheard = [];
    session.stepBy(1);
  }

  private follow(): void {
    const { session } = this;
    const isSteering = session.isLive && session.agent === this.agent;
    if (!isSteering || session.playing) this.run = undefined;
    if (session.agent !== this.agent) this.latestTick = session.timeline.length;
    if (!isSteering || session.tick <= this.latestTick) return;
    const events = session.timeline.records.slice(this.latestTick + 1).flatMap((record) => record.events);
    this.latestTick = session.tick;
    if (session.playing) this.resume();
    if (session.playing && this.bearableLosses === 0) this.unheard = [];
    this.unheard.push(...events);
    this.stop = undefined;
    if (events.some((event) => this.isAlarming(event))) this.alarm();
    else if (this.run !== undefined) this.runOn(this.run);
  }

  /** To play on from a stop in a battle is to fight on. */
  private resume(): void {
    if (this.stop === undefined) return;
    if (this.stop.isFighting) this.bearLosses();
    this.show(undefined);
  }

  private isAlarming({ kind, alarms }: GameEvent): boolean {
    const isBorne = kind === "loss" && this.realm.seat.tally(Tally.Losses) < this.bearableLosses;
    return alarms?.includes(this.agent) === true && !isBorne;
  }

  private alarm(): void {
    const { session, realm } = this;
    const news = newsFor(this.agent, this.unheard, this.bearableLosses > 0);
    const playsOn = session.playing && !this.pausesOnAlarm;
    this.unheard = [];
    this.bearableLosses = 0;
    this.run = undefined;
    if (playsOn) {
      this.show({ text: `Turn ${realm.world.turn}: ${news?.text}`, tone: "alarm" });
      return;
    }
    if (session.playing) session.setPlaying(false);
    const isFighting = news?.isFighting || soldiersOf(realm).some((unit) => isInContact(realm.world, unit));
    this.stop = { text: `Paused. ${news?.text}`, tone: "alarm", tile: news?.tile, isFighting };
    this.show(this.stop);
  }

  private runOn({ until, purpose }: Run): void {
    const chance = purpose === "chance" ? this.chances.fresh() : undefined;
    if (chance !== undefined) this.finish(chance);
    else if (this.session.tick < until) this.session.stepBy(1);
    else if (!this.isWaiting) this.finish(undefined);
    else {
      const hasNews = newsFor(this.agent, this.unheard) !== undefined;
      this.finish(`Nothing ${hasNews ? "else" : "new"} in ${counted(LONGEST_WAIT_TURNS, "turn")}.`);
    }
  }

  /** Ends a run with the person's own news, and then the reason for stopping. */
  private finish(reason: string | undefined): void {
    const news = newsFor(this.agent, this.unheard);
    const text = [news?.text, reason].filter((part) => part !== undefined).join(" ");
    const isFighting = this.run?.purpose === "fight";
    this.run = undefined;
    this.unheard = [];
    this.bearableLosses = 0;
    if (text === "") this.session.notify();
    else this.show({ text, tone: "plain", isFighting });
  }
}
