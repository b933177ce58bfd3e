import type { GameEvent } from "../../src/core/events.js";
import type { Readings } from "../../src/core/gauges.js";
import { type Env, make } from "../../src/runtime/env.js";
import { partition } from "../../src/runtime/groups.js";
import type { Replay } from "../../src/runtime/replay.js";
import { recordSteps } from "../../src/runtime/replay-recorder.js";
import { KEYFRAME_TICKS, type Notes, type PackedNotes, type Setup, type TickRecord } from "./protocol.js";

export interface Sample {
  readonly tick: number;
  readonly gauges: Readings;
}

/** All of an episode that has been played so far. */
export class Timeline {
  /** By tick. */
  readonly records: TickRecord[] = [];
  readonly events: (GameEvent & { readonly tick: number })[] = [];
  readonly samples: Sample[] = [];
  private readonly setup: Setup;
  private readonly notes = new Map<number, PackedNotes | Notes>();

  constructor(setup: Setup) {
    this.setup = setup;
  }

  /** The last tick that there is. */
  get length(): number {
    return this.records.length - 1;
  }

  append(records: readonly TickRecord[], notes: ReadonlyMap<number, PackedNotes>): void {
    for (const record of records) {
      const tick = this.records.push(record) - 1;
      for (const event of record.events) this.events.push({ ...event, tick });
      if (record.gauges !== undefined) this.samples.push({ tick, gauges: record.gauges });
    }
    for (const [tick, each] of notes) this.notes.set(tick, each);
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
    const { seed, lineup, groups } = this.setup;
    const roster = { policies: lineup, groups: partition(lineup, undefined, groups) };
    return recordSteps(
      env,
      seed,
      roster,
      this.records.slice(1).map(({ actions }) => actions),
    ).replay();
  }
}
