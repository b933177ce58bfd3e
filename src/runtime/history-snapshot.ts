import { InputError } from "../core/errors.js";
import { ActionLog } from "./action-log.js";
import { packSnapshot, type SnapshotKind, unpackSnapshot } from "./snapshot-bytes.js";

/** Envs with the actions that led there, from which the memory of policies and of skills is rebuilt. */
export interface History {
  /** The agents that the caller plays. */
  readonly controlled: readonly number[];
  /** A snapshot of each env, or a single one of them all. */
  readonly states: readonly Uint8Array[];
  readonly logs: readonly ActionLog[];
  /** With skills: the ticks of each env's last step. */
  readonly ticks?: readonly number[];
}

/** The first part of the snapshot. Each env's state and action ids follow. */
interface Index extends Pick<History, "controlled" | "ticks"> {
  readonly tables: readonly { seed: number; stateBytes: number; idBytes: number; targets: ActionLog["targets"] }[];
}

export function packHistory(kind: SnapshotKind, { controlled, states, logs, ticks }: History): Uint8Array {
  const stateOf = (env: number): Uint8Array => states[env] ?? new Uint8Array();
  const tables = logs.map(({ seed, ids, targets }, env) => ({
    seed,
    stateBytes: stateOf(env).length,
    idBytes: ids.length,
    targets,
  }));
  const index = new TextEncoder().encode(JSON.stringify({ controlled, tables, ticks } satisfies Index));
  return packSnapshot(kind, index.length, [index, ...logs.flatMap(({ ids }, env) => [stateOf(env), ids])]);
}

/** Refuses a snapshot that has other envs or agents than these. */
export function unpackHistory(
  kind: SnapshotKind,
  snapshot: Uint8Array,
  wanted: { readonly count: number; readonly agentCount: number; readonly controlled: readonly number[] },
): History {
  const { tag, take } = unpackSnapshot(kind, snapshot);
  const { controlled, tables, ticks }: Index = JSON.parse(new TextDecoder().decode(take(tag)));
  if (tables.length !== wanted.count || controlled.join() !== wanted.controlled.join()) {
    throw new InputError(
      "This snapshot has another number of envs, or other agents for you to play. Restore it where those are the same.",
    );
  }
  const parts = tables.map(({ seed, stateBytes, idBytes, targets }) => ({
    state: take(stateBytes),
    log: new ActionLog(seed, wanted.agentCount, new Uint8Array(take(idBytes)), targets),
  }));
  return { controlled, ticks, states: parts.map(({ state }) => state), logs: parts.map(({ log }) => log) };
}
