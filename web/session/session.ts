import { InputError } from "../../src/core/errors.js";
import type { Action, Side } from "../../src/core/game.js";
import { agentsOf, sidesOf } from "../../src/core/sides.js";
import type { Env } from "../../src/runtime/env.js";
import { creditsOf, type Lineup, lineupAt, lineupsOf } from "../../src/runtime/lineups.js";
import { failureText, type Replay, type ReplayFailure, withKeys } from "../../src/runtime/replay.js";
import { Playback } from "../../src/runtime/replay-playback.js";
import { Notifier } from "../notifier.js";
import { nameOnServer } from "../served.js";
import { agentTakenOver, branchLineups, changedAgents, withRestart } from "./branching.js";
import type { CreateEventLogger } from "./events.js";
import {
  type Connection,
  type Notes,
  PERSON,
  type Recording,
  type Report,
  type SessionLapse,
  type Setup,
} from "./protocol.js";
import { tickRecordOf } from "./tick-record.js";
import { type Clock, timeText } from "./time-words.js";
import { Timeline } from "./timeline.js";

export const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000] as const;

/** A single step, and a step at a slow speed, slides into place over this long. */
const LONGEST_SLIDE_SECONDS = 0.35;
/** After a stall, such as a hidden tab, the game goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;

/** The episode from which a session branched. */
export interface Origin {
  readonly tick: number;
  /** The agents that were given another player there. */
  readonly changed: readonly number[];
}

/** One episode in the page, live or recorded: a timeline that a worker fills, and a cursor on it. */
export class Session extends Notifier {
  readonly setup: Setup;
  readonly timeline: Timeline;
  /** At the cursor, with its observations and masks. Read it, but never step it. */
  readonly env: Env;
  /** A tick earlier, or also at 0. */
  readonly before: Env;
  /** The agents that people play. Empty when watching. */
  readonly people: readonly number[];
  /** The agent from whose side the page shows everything. Where people play, it is the one that the controls steer. */
  agent: number;
  /** Which agents score together. */
  readonly sides: readonly Side[];
  /** The specs that the page's server plays. */
  readonly served: readonly string[];
  /** How far the picture has come from `before` to `env`, from 0 to 1. */
  fraction = 1;
  playing = false;
  speed = 1;
  /** No more ticks will come. */
  ended = false;
  /** Why it stopped early, if it did. */
  failure: string | undefined;
  /** The tick at which it did. */
  failedAt = 0;
  /** The failed policy's own, if it runs in the server. */
  traceback: string | undefined;
  /** The tick that the policies in the server are thinking of. It is behind the last while they think along. */
  thinking: number | undefined;
  origin: Origin | undefined;
  /** The policies that were to go on as they were, and do not. */
  lapses: readonly SessionLapse[] = [];
  /** Whether the policies have thought along with the recording, so that `lapses` has all those of its ticks. */
  hasCaughtUp = false;
  /** Asked for each person's action at each new tick for which `act` has queued none. */
  actionSource: ((agent: number) => Action | undefined) | undefined;

  private readonly connection: Connection;
  private readonly orders: { readonly agent: number; readonly action: Action }[] = [];
  /** The replay that is being watched, of which the timeline may not have all yet. */
  private readonly watched: Replay | undefined;
  private policyFailure: ReplayFailure | undefined;
  private savedLength = 0;
  private spare: Env | undefined;
  /** Ticks that the cursor should have moved on by, but has not yet. */
  private owed = 0;
  private isWaiting = false;
  private isShown = false;

  private constructor(connection: Connection, setup: Setup, timeline: Timeline, watched?: Replay) {
    super();
    const isPlayed = watched === undefined;
    this.watched = watched;
    this.connection = connection;
    this.setup = setup;
    this.timeline = timeline;
    this.env = timeline.makeEnv();
    this.before = timeline.makeEnv();
    this.people = [...setup.lineup.keys()].filter((agent) => isPlayed && setup.lineup[agent] === PERSON);
    const later = timeline.lineups.filter(({ step }) => step > timeline.length);
    this.served = [...new Set([...setup.lineup, ...later.flatMap(({ policies }) => policies)])].filter(
      (spec) => isPlayed && nameOnServer(setup.game, spec),
    );
    this.sides = sidesOf(this.env.game, this.env.config, this.env.agentCount);
    const { lineups } = timeline;
    const taken = watched?.failure?.agent ?? agentTakenOver(lineups, lineups[lineups.length - 1].step);
    this.agent = this.viewpoint(taken === undefined ? [] : [taken]);
    this.failure = watched?.failure && failureText(watched.failure, watched.seed);
    this.failedAt = watched?.steps ?? 0;
    connection.onReport = (report) => this.receive(report);
  }

  /** Starts a game, paused. Like the other ways in, it rejects with a message for the user and disturbs nothing. */
  static start(connection: Connection, setup: Setup, recording?: Recording): Promise<Session> {
    const timeline = new Timeline(setup, recording);
    return new Promise((resolve, reject) => {
      connection.onReport = (report) => {
        if (report.type === "records") timeline.append(report.records, report.notes);
        if (report.type === "failed") {
          connection.close();
          reject(new InputError(report.message));
        }
        if (report.type !== "ready") return;
        const session = new Session(connection, setup, timeline, recording?.playsOn ? undefined : recording?.replay);
        if (recording?.playsOn) session.seek(recording.until);
        resolve(session);
      };
      connection.request({ type: "start", setup, recording });
    });
  }

  /** Opens a replay to watch, once all its hashes are checked. */
  static watch(connection: Connection, replay: Replay): Promise<Session> {
    return Session.start(connection, setupOf(replay), { replay, until: replay.steps, playsOn: false });
  }

  /** Shows a replay at once, while its hashes are being checked. One that differs stops it, as its `failure`. */
  static watchAtOnce(connection: Connection, replay: Replay, createLogger: CreateEventLogger): Session {
    const setup = setupOf(replay);
    const recording = { replay, until: replay.steps, playsOn: false, hasFirstRecord: true };
    connection.request({ type: "start", setup, recording });
    const { env } = new Playback(replay);
    const timeline = new Timeline(setup, recording);
    timeline.append([tickRecordOf(env, createLogger(env), false)]);
    return new Session(connection, setup, timeline, replay);
  }

  /** Goes on with a saved game. */
  static resume(connection: Connection, replay: Replay): Promise<Session> {
    return Session.start(connection, setupOf(replay), { replay, until: replay.steps, playsOn: true });
  }

  /**
   * A new session that is this one up to the cursor, and in which `chosen` then plays on. The agents that it leaves as
   * they were keep their policies' memory, and change hands as the `later` lineups say.
   */
  async branch(connection: Connection, chosen: readonly string[], later: readonly Lineup[] = []): Promise<Session> {
    const { tick, env } = this;
    const replay = this.toReplay();
    const changed = changedAgents(env, this.players, chosen);
    const lineups = branchLineups(env, this.timeline.lineups, chosen, later);
    const setup = { ...setupOf(replay), lineup: lineupAt(lineups, tick).policies, lineups };
    const branch = await Session.start(connection, setup, { replay, until: tick, playsOn: true });
    branch.origin = { tick, changed };
    const ofOwnSide = changed.filter((agent) => this.sides[this.side]?.agents.includes(agent));
    branch.agent = branch.viewpoint([...ofOwnSide, ...changed, this.agent]);
    return branch;
  }

  /** The place in `sides` of the one from which the page shows everything. */
  get side(): number {
    return Math.max(
      0,
      this.sides.findIndex(({ agents }) => agents.includes(this.agent)),
    );
  }

  /** By agent, who plays the tick after the cursor. */
  get players(): readonly string[] {
    return lineupAt(this.timeline.lineups, this.tick).policies;
  }

  /** Who plays, and where a branch began, in a few words. */
  credits(clock: Clock): string {
    const { origin } = this;
    const credits = this.creditsOf(agentsOf(this.env.agentCount), clock);
    const isTold = origin === undefined || (origin.changed.length > 0 && origin.tick > 0);
    return isTold ? credits : `${credits} · taken over from ${timeText(clock, this.env, origin.tick)}`;
  }

  /** Who plays some agents, such as "hard, then expert from tick 600". */
  creditsOf(agents: readonly number[], clock: Clock = {}): string {
    // A branch may end before a handover that it was to make again.
    const lineups = this.timeline.lineups.filter(({ step }) => !this.ended || step <= this.timeline.length);
    const describe = (specs: readonly string[]): string => [...new Set(specs)].join(lineups.length > 1 ? " + " : ", ");
    return creditsOf(lineups, agents, describe, (step) => timeText(clock, this.env, step));
  }

  /** Whether it is a branch with ticks that neither its original nor a file has. */
  get isUnsavedBranch(): boolean {
    return this.origin !== undefined && this.timeline.length > Math.max(this.origin.tick, this.savedLength);
  }

  /** Says that a file now holds all that has been played. */
  markSaved(): void {
    this.savedLength = this.timeline.length;
  }

  get tick(): number {
    return this.env.tick;
  }

  /** Whether the next tick is a person's to play. */
  get isLive(): boolean {
    return this.people.length > 0 && !this.ended && this.tick === this.timeline.length;
  }

  /** What the policies had in mind when they last looked, and the env that they looked at. */
  get notes(): { readonly notes: Notes; readonly env: Env } {
    const present = this.timeline.notesAt(this.tick);
    if (present !== undefined) return { notes: present, env: this.env };
    return { notes: this.timeline.notesAt(this.before.tick) ?? [], env: this.before };
  }

  setPlaying(playing: boolean): void {
    if (playing && this.ended && this.tick === this.timeline.length) this.seek(0);
    this.playing = playing;
    this.owed = 0;
    this.notify();
  }

  /** Policies in the server play only for the session that is shown. */
  setShown(isShown: boolean): void {
    this.isShown = isShown;
    this.tellCursor();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.notify();
  }

  seek(tick: number): void {
    this.owed = 0;
    this.moveTo(tick);
    this.fraction = 1;
  }

  /** Pauses, and moves the cursor by some ticks. Going forward, a live game plays them. */
  stepBy(ticks: number): void {
    if (this.playing) this.setPlaying(false);
    if (ticks < 0) {
      this.seek(this.tick + ticks);
      return;
    }
    this.owed += ticks;
    this.catchUp();
  }

  /** Gives the steered agent's next action, at the end of the timeline. While paused, that plays one tick. */
  act(action: Action): void {
    if (this.people.length === 0 || this.ended) return;
    if (!this.isLive) this.seek(this.timeline.length);
    this.orders.push({ agent: this.agent, action });
    if (!this.playing) this.stepBy(1);
  }

  /** The actions given with `act` that no tick has taken yet. */
  get queued(): readonly Action[] {
    return this.orders.filter(({ agent }) => agent === this.agent).map(({ action }) => action);
  }

  /** Call once an animation frame. Returns whether the picture has changed. */
  passTime(elapsedSeconds: number, ticksPerSecond: number): boolean {
    const seconds = Math.min(elapsedSeconds, LONGEST_FRAME_SECONDS);
    const rate = ticksPerSecond * this.speed;
    const { fraction, tick } = this;
    if (this.playing) {
      this.owed = Math.min(this.owed + seconds * rate, 1 + LONGEST_FRAME_SECONDS * rate);
      this.catchUp();
    }
    this.fraction = Math.min(1, this.fraction + seconds * Math.max(rate, 1 / LONGEST_SLIDE_SECONDS));
    return fraction < 1 || tick !== this.tick;
  }

  /** All that has been played, wherever the cursor is. A saved game is just this. */
  toReplay(): Replay {
    if (this.watched !== undefined) return this.watched;
    this.spare ??= this.timeline.makeEnv();
    return withKeys(this.timeline.toReplay(this.spare), { failure: this.policyFailure });
  }

  close(): void {
    this.connection.close();
  }

  /** The first of some agents that can be `agent`. */
  private viewpoint(wanted: readonly number[]): number {
    const { people } = this;
    return wanted.find((agent) => people.length === 0 || people.includes(agent)) ?? people[0] ?? 0;
  }

  private takeLapse(lapse: SessionLapse): void {
    const { policy, agents, restart } = lapse;
    this.lapses = [...this.lapses, lapse];
    if (restart === undefined) return;
    this.timeline.lineups = withRestart(this.env, this.timeline.lineups, restart, { policy, agents: [...agents] });
  }

  private tellCursor(): void {
    if (this.served.length > 0) this.connection.request({ type: "cursor", tick: this.isShown ? this.tick : undefined });
  }

  private receive(report: Report): void {
    if (report.type === "thinking") this.thinking = report.tick;
    if (report.type === "records") {
      this.timeline.append(report.records, report.notes);
      if (this.isWaiting && report.records.length > 0) {
        this.isWaiting = false;
        // The tick was played, so it is shown even if the game was paused meanwhile.
        if (this.tick === this.timeline.length - 1) this.owed = Math.max(this.owed, 1);
      }
    }
    if (report.type === "lapsed") this.takeLapse(report.lapse);
    if (report.type === "caughtUp") this.hasCaughtUp = true;
    if (report.type === "failed") {
      [this.failure, this.traceback, this.policyFailure] = [report.message, report.traceback, report.failure];
      this.failedAt = this.timeline.length;
    }
    if (report.type === "failed" || report.type === "ended") this.ended = true;
    this.catchUp();
    this.notify();
  }

  private catchUp(): void {
    const ticks = Math.min(Math.floor(this.owed), this.timeline.length - this.tick);
    if (ticks > 0) {
      this.owed -= ticks;
      this.moveTo(this.tick + ticks);
      this.fraction = 0;
    }
    if (this.tick < this.timeline.length) return;
    if (this.env.terminated) this.ended = true;
    if (this.ended && (this.playing || this.owed > 0)) {
      this.playing = false;
      this.owed = 0;
      this.notify();
    }
    if (this.isLive && this.owed >= 1 && !this.isWaiting) this.requestTick();
  }

  private requestTick(): void {
    const actions = this.setup.lineup.map((_, agent) => {
      const at = this.orders.findIndex((order) => order.agent === agent);
      if (at >= 0) return this.orders.splice(at, 1)[0].action;
      return (this.people.includes(agent) ? this.actionSource?.(agent) : undefined) ?? 0;
    });
    this.isWaiting = true;
    this.connection.request({ type: "step", actions });
  }

  private moveTo(wanted: number): void {
    const tick = Math.max(0, Math.min(Math.round(wanted), this.timeline.length));
    this.timeline.move(this.before, Math.max(0, tick - 1));
    this.timeline.move(this.env, tick);
    this.env.simulation.observe();
    this.tellCursor();
    this.notify();
  }
}

function setupOf(replay: Replay): Setup {
  const { game, config, map, seed, policies } = replay;
  return { game, config: { ...config, map }, seed, lineup: policies, lineups: lineupsOf(replay) };
}
