import { AgentField, Header } from "../../state/fields";
import { Descriptor, Setting } from "../layout";

export const AGENT_BYTES = AgentField.Size * 4;
/** As in `MAP_LIMITS`. */
export const MOST_AGENTS = 20;
export const MOST_BUILDINGS = 20_000;

const settings = <i32>memory.data(Setting.Count * 4, 64);

export function setting(name: i32): i32 {
  return load<i32>(settings + name * 4);
}

export function setSetting(name: i32, value: i32): void {
  store<i32>(settings + name * 4, value);
}

export function word(base: i32, index: i32): i32 {
  return load<i32>(base + index * 4);
}

export function setWord(base: i32, index: i32, value: i32): void {
  store<i32>(base + index * 4, value);
}

export function addToWord(base: i32, index: i32, change: i32): void {
  setWord(base, index, word(base, index) + change);
}

export function firstAgent(descriptor: i32): i32 {
  return word(descriptor, Descriptor.State) + Header.Size * 4;
}

/**
 * The address just past the last agent. There is always one, so hot loops test at their end: only from such a loop does
 * the engine lift constants out.
 */
export function agentsEnd(descriptor: i32): i32 {
  return word(descriptor, Descriptor.Grid);
}
