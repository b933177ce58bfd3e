import { PERSON } from "../session/protocol.js";

/** The agent from whose side gauges and scores are read: the first person, or else the first agent. */
export function sideOf(lineup: readonly string[]): number {
  return Math.max(0, lineup.indexOf(PERSON));
}
