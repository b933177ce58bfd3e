import { AgentField, Header } from "../../state/fields";

/** The width of the padded grid, the height of the map, and the energy that a move takes. */
export let stride = 0;
export let height = 0;
export let moveEnergy = 0;

export function prepareSizes(gridWidth: i32, mapHeight: i32, energy: i32): void {
  stride = gridWidth;
  height = mapHeight;
  moveEnergy = energy;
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

export function agentAt(state: i32, index: i32): i32 {
  return state + (Header.Size + index * AgentField.Size) * 4;
}
