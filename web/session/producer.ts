import { InputError } from "../../src/core/errors.js";
import type { Action } from "../../src/core/game.js";
import { type Env, make } from "../../src/runtime/env.js";
import { isOver, stintsOf } from "../../src/runtime/lineups.js";
import { PolicyError } from "../../src/runtime/policy-runner.js";
import { failureText, type ReplayFailure } from "../../src/runtime/replay.js";
import { Playback } from "../../src/runtime/replay-playback.js";
import type { CreateEventLogger, EventLogger } from "./events.js";
import { NoteKeeper } from "./note-keeper.js";
import {
  lineupsIn,
  MOST_STEPS,
  PERSON,
  type Recording,
  type Report,
  type Setup,
  type Sources,
  type TickRecord,
} from "./protocol.js";
import { rehearse } from "./rehearsal.js";
import { ServerFailure } from "./server-policies.js";
import { type Casting, SessionPolicies } from "./session-policies.js";
import { tickRecordOf } from "./tick-record.js";

const MILLISECONDS_BETWEEN_REPORTS = 40;

interface Play {
  readonly env: Env;
  readonly policies: SessionPolicies;
  /** It remembers, as of battles under way, so it follows the env from the start. None if nobody plays on. */
  readonly logger: EventLogger | undefined;
}

/** Does a session's long work, in the worker: it checks a replay, runs the policies, and reports each tick. */
export class Producer {
  private readonly recorded: (readonly Action[])[] = [];
  private records: TickRecord[] = [];
  private notes: NoteKeeper | undefined;
  private reportedAt = 0;
  private cursor: number | undefined;
  private play: Play | undefined;

  constructor(
    private readonly setup: Setup,
    private readonly createLogger: CreateEventLogger,
    private readonly sources: Sources,
    private readonly send: (report: Report) => void,
  ) {}

  /** Goes as far as it can without a person. */
  async start(recording: Recording | undefined): Promise<void> {
    const { game, config, seed, lineup } = this.setup;
    const env = make(game, config);
    const playsOn = recording?.playsOn ?? true;
    const steps = playsOn ? env.config.maxSteps : (recording?.until ?? 0);
    if (steps > MOST_STEPS)
      throw new InputError(`The browser shows at most ${MOST_STEPS} steps, and this game has ${steps}.`);
    if (recording !== undefined) this.recall(recording);
    env.reset(seed);
    this.notes = new NoteKeeper(lineupsIn(this.setup), recording);
    const casting = this.casting(playsOn);
    const logger = playsOn ? this.createLogger(env) : undefined;
    const play: Play = { env, policies: new SessionPolicies(env, casting), logger };
    this.play = play;
    play.policies.server?.moveCursor(this.cursor);
    play.policies.prepare();
    if (logger && !recording) this.records.push(tickRecordOf(env, logger, false));
    this.report();
    this.send({ type: "ready" });
    if (!playsOn) this.send({ type: "ended" });

    const doubts = recording?.playsOn ? await rehearse(recording.replay, casting) : [];
    while (env.tick < this.recorded.length) await this.advance(play);
    if (!playsOn) return this.report();
    if (!env.terminated) {
      play.policies.prepare();
      await play.policies.server?.answerAt(env.tick);
    }
    this.reportLapses(play);
    for (const lapse of doubts) this.send({ type: "lapsed", lapse });
    this.send({ type: "caughtUp" });

    while (!env.terminated && !lineup.includes(PERSON)) await this.advance(play);
    await this.finishTurn(play);
  }

  async step(actions: readonly Action[]): Promise<void> {
    const { play } = this;
    if (play === undefined) return;
    await this.advance(play, actions);
    await this.finishTurn(play);
  }

  moveCursor(tick: number | undefined): void {
    this.cursor = tick;
    this.play?.policies.server?.moveCursor(tick);
  }

  /** Ends the session where it is. */
  fail(error: Error): void {
    const failure = this.failureOf(error);
    this.play?.policies.server?.close();
    this.play = undefined;
    this.report();
    const message = failure === undefined ? error.message : failureText(failure, this.setup.seed);
    const traceback = error instanceof ServerFailure ? error.failure.traceback : undefined;
    this.send({ type: "failed", message, traceback, failure });
  }

  private failureOf(error: Error): ReplayFailure | undefined {
    if (error instanceof PolicyError) return error.failure;
    if (!(error instanceof ServerFailure) || this.play === undefined) return undefined;
    const { agent, step, reason } = error.failure;
    return { policy: this.play.policies.servedPolicyOf(agent, step), agent, step, reason };
  }

  /** Sends whatever has not been sent. */
  private report(): void {
    this.send({ type: "records", records: this.records, notes: this.notes?.take() });
    this.records = [];
    this.reportedAt = performance.now();
  }

  /** Playback checks every stored hash on the way. */
  private recall({ replay, until, hasFirstRecord }: Recording): void {
    const playback = new Playback(replay);
    const { env } = playback;
    const logger = this.createLogger(env);
    if (!hasFirstRecord) this.records.push(tickRecordOf(env, logger, false));
    while (env.tick < until) {
      playback.step();
      const record = tickRecordOf(env, logger, env.tick === until);
      this.records.push(record);
      this.recorded.push(record.actions);
      this.reportIfDue();
    }
  }

  private casting(playsOn: boolean): Casting {
    const { setup, sources, recorded } = this;
    const stints = stintsOf(lineupsIn(setup));
    // A replay may name a file, which is neither here nor needed for the steps that it has played.
    const needed = stints.filter((stint) => playsOn && !isOver(stint, recorded.length));
    const past = stints.filter((stint) => !needed.includes(stint));
    const onThinking = (tick: number | undefined): void => {
      // The answer may be long in coming.
      if (tick !== undefined) this.report();
      this.send({ type: "thinking", tick });
    };
    return { setup, sources, recorded, needed, past, onlyThinksAlong: !playsOn, onThinking };
  }

  private async advance(play: Play, peopleActions: readonly Action[] = []): Promise<void> {
    const { env, policies, logger } = play;
    const { actions, notes, exchanges } = await policies.think();
    this.notes?.add(env.tick, notes, exchanges);
    if (logger === undefined || env.tick < this.recorded.length) {
      env.step(this.recorded[env.tick]);
      logger?.events();
    } else {
      this.reportLapses(play);
      env.step(this.setup.lineup.map((_, agent) => actions[agent] ?? peopleActions[agent]));
      const record = tickRecordOf(env, logger, env.terminated);
      this.records.push(record);
      policies.server?.add(record.actions);
    }
    this.reportIfDue();
  }

  /** Call it at the step at which the policies that have lapsed start afresh. */
  private reportLapses({ env, policies }: Play): void {
    for (const lapse of policies.takeLapses()) this.send({ type: "lapsed", lapse: { ...lapse, restart: env.tick } });
  }

  private async finishTurn({ env, policies: { server } }: Play): Promise<void> {
    this.report();
    if (env.terminated) this.send({ type: "ended" });
    // The policies in the server think of the next tick while the person does.
    await (env.terminated ? server?.finish() : server?.answerAt(env.tick));
  }

  private reportIfDue(): void {
    if (performance.now() - this.reportedAt > MILLISECONDS_BETWEEN_REPORTS) this.report();
  }
}
