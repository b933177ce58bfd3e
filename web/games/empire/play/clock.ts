import type { GameEvent } from "../../../../src/core/events.js";
import { sum } from "../../../../src/core/lists.js";
import { counted } from "../../../../src/core/words.js";
import { isLoss, type LossEvent } from "../../../../src/games/empire/events/losses.js";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import type { Session } from "../../../session/session.js";
import { isInFight } from "./army-orders.js";
import type { Chances } from "./chances.js";
import { type News, newsFor } from "./news.js";
import type { Notice } from "./notice.js";

const LONGEST_WAIT_TURNS = 20;

/** Ticks that are being played one by one while the game is paused. */
interface Run {
  readonly until: number;
  readonly purpose: "order" | "turn" | "chance" | "fight";
}

/** Losses that a person expects, and which alarm them only once there are `count`. */
interface Tolerance {
  readonly kinds: readonly string[];
  readonly count: number;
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
  /** The events of the run so far. A playing game keeps older ones only while losses are tolerated. */
  private unheard: GameEvent[] = [];
  /** What the last stop said, until time moves on. */
  private stop: Notice | undefined;
  /** Whether the last stop told of a desertion. One follows each turn until the gold suffices. */
  private isDeserting = false;
  private tolerance: Tolerance | undefined;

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
    this.wait("fight");
  }

  private tolerate(isFighting: boolean): void {
    const kinds = [...(isFighting ? ["loss"] : []), ...(this.isDeserting ? ["desertion"] : [])];
    this.tolerance = kinds.length === 0 ? undefined : { kinds, count: this.realm.seat.army / 2 };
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
    this.run = { until, purpose };
    this.tolerance = undefined;
    if (this.isWaiting) this.tolerate(purpose === "fight");
    if (isRunning) return;
    this.unheard = [];
    session.stepBy(1);
  }

  private follow(): void {
    const { session } = this;
    const isSteering = session.isLive && session.agent === this.agent;
    if (!isSteering || session.playing) this.run = undefined;
    if (!isSteering || session.tick <= this.latestTick) return;
    const events = session.timeline.records.slice(this.latestTick + 1).flatMap((record) => record.events);
    this.latestTick = session.tick;
    if (session.playing) this.resume();
    if (session.playing && this.tolerance === undefined) this.unheard = [];
    this.unheard.push(...events);
    this.stop = undefined;
    const alarms = events.filter((event) => this.isAlarming(event));
    if (alarms.length > 0) this.alarm(alarms);
    else if (this.run !== undefined) this.runOn(this.run);
  }

  /** To play on from a stop in a battle is to fight on. */
  private resume(): void {
    if (this.stop === undefined) return;
    this.tolerate(this.stop.isFighting === true || isInFight(this.realm));
    this.show(undefined);
  }

  /** Time is shared, so it also stops for the weightier alarms of any other person in the game. */
  private isAlarming({ kind, alarms = [], minor }: GameEvent): boolean {
    const { tolerance } = this;
    if (!alarms.includes(this.agent)) return !minor && this.session.people.some((agent) => alarms.includes(agent));
    if (!tolerance?.kinds.includes(kind)) return true;
    return sum(this.ownLosses().map(({ count }) => count)) >= tolerance.count;
  }

  private ownLosses(): LossEvent[] {
    return this.unheard.filter(isLoss).filter(({ seat }) => seat === this.realm.seat.index);
  }

  /** Ends any run, and returns its news. */
  private takeNews(): News | undefined {
    const wasFighting = this.tolerance?.kinds.includes("loss");
    const news = newsFor(this.agent, this.unheard, wasFighting);
    this.isDeserting = this.ownLosses().some(({ kind }) => kind === "desertion");
    this.run = undefined;
    this.unheard = [];
    this.tolerance = undefined;
    return news;
  }

  private alarm(alarms: readonly GameEvent[]): void {
    const { session, realm } = this;
    const news = this.takeNews();
    const others = alarms.filter((event) => !event.alarms?.includes(this.agent));
    const text = [news?.text ?? [], others.map((event) => `${event.text}.`)].flat().join(" ");
    if (session.playing && !this.pausesOnAlarm) {
      this.show({ text: `Turn ${realm.world.turn}: ${text}`, tone: "alarm" });
      return;
    }
    if (session.playing) session.setPlaying(false);
    this.stop = { text: `Paused. ${text}`, tone: "alarm", tile: news?.tile, isFighting: news?.isFighting };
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
    const isFighting = this.run?.purpose === "fight";
    const text = [this.takeNews()?.text, reason].filter((part) => part !== undefined).join(" ");
    if (text === "") this.session.notify();
    else this.show({ text, tone: "plain", isFighting });
  }
}
