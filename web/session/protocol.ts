// What the page and its worker say to each other.

import type { GameEvent } from "../../src/core/events.js";
import type { Action, ConfigInput } from "../../src/core/game.js";
import type { Readings } from "../../src/core/gauges.js";
import type { PolicyNote } from "../../src/core/policy.js";
import type { Exchange } from "../../src/core/text.js";
import type { TrainedPolicy } from "../../src/networks/trained-policy.js";
import { type Lineup, lineupsOf } from "../../src/runtime/lineups.js";
import type { Lapse, Served } from "../../src/runtime/live.js";
import type { Replay, ReplayFailure } from "../../src/runtime/replay.js";
import type { NoteChange } from "../../src/runtime/replay-notes.js";

/** Stands in a lineup for an agent that a person plays. Replays name them so too. */
export const PERSON = "person";

/** The page keeps every tick in memory. */
export const MOST_STEPS = 100_000;

export const KEYFRAME_TICKS = 250;

export interface Setup {
  readonly game: string;
  readonly config: ConfigInput;
  readonly seed: number;
  /** For each agent, a policy spec or `PERSON`. After a recording, these are who plays on. */
  readonly lineup: readonly string[];
  /** Who plays which steps, where there is a recording. */
  readonly lineups?: Lineup[];
}

export function lineupsIn({ lineup, lineups }: Setup): Lineup[] {
  return lineupsOf({ policies: lineup, lineups });
}

/** What the page keeps of one tick, from tick 0 on. */
export interface TickRecord {
  /** What led to it. Empty at tick 0. */
  readonly actions: readonly Action[];
  readonly events: readonly GameEvent[];
  readonly places: readonly number[];
  /** By side. Not every record has them, but the first and the last do. */
  readonly gauges?: readonly Readings[];
  /** Every `KEYFRAME_TICKS`. */
  readonly snapshot?: Uint8Array;
}

/** By agent. */
export type Notes = readonly (PolicyNote | null | undefined)[];

/** `Notes` as JSON. Most are never looked at, and unpacking them all would stall the page. */
export type PackedNotes = string;

export interface NoteReport {
  /** By the tick at which the policies looked. */
  readonly shown: ReadonlyMap<number, PackedNotes>;
  /** Those that the session's replay holds. */
  readonly saved: readonly NoteChange[];
  /** Those after the recording. */
  readonly exchanges: readonly Exchange[];
}

/** A policy that was to go on as it was does not repeat what is recorded of it. */
export interface SessionLapse extends Lapse {
  /** The tick at which it therefore starts afresh. There is none if it agrees up to the end of the recording. */
  readonly restart?: number;
}

/** The first `until` steps of a replay. With `playsOn`, the setup's lineup then takes over. */
export interface Recording {
  readonly replay: Replay;
  readonly until: number;
  readonly playsOn: boolean;
  /** The page has made the record of tick 0 itself. */
  readonly hasFirstRecord?: boolean;
}

/** The trained files that the user has opened, by the names that lineups call them. */
export type Trained = ReadonlyMap<string, TrainedPolicy>;

/** The page's server, if that runs policies. */
export interface Server {
  readonly served: Served;
  readonly origin: string;
  /** Tells this page from others of the same server. */
  readonly tab: string;
}

/** Where the policies that are not built in come from. */
export interface Sources {
  readonly trained: Trained;
  readonly server?: Server;
}

export type Request =
  /** Comes before the start. */
  | { readonly type: "sources"; readonly sources: Sources }
  /** Only for a session with policies in the server. There is no tick while it is not shown. */
  | { readonly type: "cursor"; readonly tick: number | undefined }
  | { readonly type: "start"; readonly setup: Setup; readonly recording?: Recording }
  /** Plays one tick. Only the entries of people count. */
  | { readonly type: "step"; readonly actions: readonly Action[] };

export type Report =
  | { readonly type: "records"; readonly records: readonly TickRecord[]; readonly notes?: NoteReport }
  /** The setup is good, and all of the recording has been sent. */
  | { readonly type: "ready" }
  | { readonly type: "lapsed"; readonly lapse: SessionLapse }
  /** The policies that play on have thought along with the recording, and any lapses there have been told. */
  | { readonly type: "caughtUp" }
  | { readonly type: "ended" }
  /** The tick that the policies in the server are thinking of, if any. */
  | { readonly type: "thinking"; readonly tick: number | undefined }
  | {
      readonly type: "failed";
      readonly message: string;
      readonly traceback?: string;
      readonly failure?: ReplayFailure;
    };

/** A session's end of the connection to its worker. */
export interface Connection {
  onReport: (report: Report) => void;
  request(request: Request): void;
  close(): void;
}
