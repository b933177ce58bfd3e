// Standing commands, news and policies' memories are in no state. So a snapshot holds what they are rebuilt from: the
// episode's actions and the caller's answers.
import { InputError } from "../../core/errors.js";
import type { Answer } from "../../core/text.js";
import { ActionLog } from "../action-log.js";
import { packSnapshot, SnapshotKind, unpackSnapshot } from "../snapshot-bytes.js";

export interface GivenAnswer extends Answer {
  readonly step: number;
  readonly player: number;
}

/** What a text env's last step gave. */
export interface StepResult {
  readonly ticksPassed: number;
  /** By player. */
  readonly rewards: readonly number[];
  readonly refusals: readonly (readonly string[])[];
}

export interface TextSnapshot {
  /** The agents of each of the caller's players. */
  readonly seats: readonly (readonly number[])[];
  readonly answers: readonly GivenAnswer[];
  readonly last: StepResult;
  /** The plain env's own snapshot. */
  readonly state: Uint8Array;
  readonly log: ActionLog;
}

/** The first part. The state and the action ids follow. */
interface Index extends Pick<TextSnapshot, "seats" | "answers" | "last">, Pick<ActionLog, "seed" | "targets"> {
  readonly stateBytes: number;
  readonly idBytes: number;
}

export function packText({ state, log: { seed, ids, targets }, ...rest }: TextSnapshot): Uint8Array {
  const index: Index = { ...rest, seed, targets, stateBytes: state.length, idBytes: ids.length };
  const json = new TextEncoder().encode(JSON.stringify(index));
  return packSnapshot(SnapshotKind.Text, json.length, [json, state, ids]);
}

/** Refuses a snapshot whose players have other seats than these. */
export function unpackText(snapshot: Uint8Array, wanted: TextSnapshot["seats"], agentCount: number): TextSnapshot {
  const { tag, take } = unpackSnapshot(SnapshotKind.Text, snapshot);
  const { seed, targets, stateBytes, idBytes, ...rest }: Index = JSON.parse(new TextDecoder().decode(take(tag)));
  if (JSON.stringify(rest.seats) !== JSON.stringify(wanted)) {
    throw new InputError("This snapshot has other agents for you to play. Restore it where those are the same.");
  }
  const state = take(stateBytes);
  return { ...rest, state, log: new ActionLog(seed, agentCount, new Uint8Array(take(idBytes)), targets) };
}
