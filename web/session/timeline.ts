import type { Readings } from "../../src/core/gauges.js";
import { type Env, make } from "../../src/runtime/env.js";
import { type Lineup, storedPlayers } from "../../src/runtime/lineups.js";
import { type Replay, withExchanges, withKeys } from "../../src/runtime/replay.js";
import { type StoredExchange, storedExchange } from "../../src/runtime/replay-exchanges.js";
import type { NoteChange } from "../../src/runtime/replay-notes.js";
import { recordSteps } from "../../src/runtime/replay-recorder.js";
import type { LoggedEvent } from "./events.js";
import {
  KEYFRAME_TICKS,
  lineupsIn,
  type NoteReport,
  type Notes,
  type PackedNotes,
  type Recording,
  type Setup,
  type TickRecord,
} from "./protocol.js";

export interface Sample {
  readonly tick: number;
  readonly gauges: Readings;
}

/** All of an episode that has been played so far. */
export class Timeline {
  /** By tick. */
  readonly records: TickRecord[] = [];
  readonly events: LoggedEvent[] = [];
  /** What players in text were asked and answered, in the order of the ticks. */
  readonly exchanges: StoredExchange[];
  /** Who plays which ticks. */
  lineups: readonly Lineup[];
  private readonly samplesBySide: Sample[][] = [];
  private readonly savedNotes: NoteChange[] = [];
  private readonly setup: Setup;
  private readonly notes = new Map<number, PackedNotes | Notes>();

  constructor(setup: Setup, recording?: Recording) {
    const { replay, until = 0, playsOn } = recording ?? {};
    this.exchanges = replay?.exchanges?.filter(({ step }) => !playsOn || step < until) ?? [];
    this.setup = setup;
    this.lineups = lineupsIn(setup);
  }

  /** The last tick that there is. */
  get length(): number {
    return this.records.length - 1;
  }

  append(records: readonly TickRecord[], notes?: NoteReport): void {
    for (const record of records) {
      const tick = this.records.push(record) - 1;
      for (const event of record.events) this.events.push({ ...event, tick });
      for (const [side, gauges] of record.gauges?.entries() ?? []) {
        this.samplesBySide[side] ??= [];
        this.samplesBySide[side].push({ tick, gauges });
      }
    }
    for (const [tick, each] of notes?.shown ?? []) this.notes.set(tick, each);
    for (const change of notes?.saved ?? []) this.savedNotes.push(change);
    for (const exchange of notes?.exchanges ?? []) this.exchanges.push(storedExchange(exchange));
  }

  /** The gauges over time, as one of the game's sides reads them. */
  samplesOf(side: number): readonly Sample[] {
    return this.samplesBySide[side] ?? [];
  }

  /** What the policies had in mind when they looked at a tick, if that is known. */
  notesAt(tick: number): Notes | undefined {
    const kept = this.notes.get(tick);
    if (typeof kept !== "string") return kept;
    const notes: Notes = JSON.parse(kept);
    this.notes.set(tick, notes);
    return notes;
  }

  makeEnv(): Env {
    const env = make(this.setup.game, this.setup.config);
    env.reset(this.setup.seed);
    return env;
  }

  /** Brings an env to a tick, from where it is or from the last keyframe, whichever is nearer. */
  move(env: Env, tick: number): void {
    const keyframe = tick - (tick % KEYFRAME_TICKS);
    const { snapshot } = this.records[keyframe];
    if (snapshot !== undefined && (env.tick > tick || env.tick < keyframe)) env.restore(snapshot);
    while (env.tick < tick) env.advance(this.records[env.tick + 1].actions);
  }

  /** `env` is any of this episode; it ends up at the last tick. */
  toReplay(env: Env): Replay {
    const { lineups, ...roster } = storedPlayers(this.lineups, this.length);
    const steps = this.records.slice(1).map(({ actions }) => actions);
    const recorder = recordSteps(env, this.setup.seed, roster, steps);
    for (const change of this.savedNotes) if (change.step < this.length) recorder.notes.changes.push(change);
    return withExchanges(withKeys(recorder.replay(), { lineups }), this.exchanges);
  }
}
