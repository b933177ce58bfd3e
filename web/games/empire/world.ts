import type { Seat } from "../../../src/games/empire/state/seat.js";
import { type World, worldOf as worldOfState } from "../../../src/games/empire/state/world.js";
import type { Env } from "../../../src/runtime/env.js";
import type { IconName } from "./icon-shapes.js";

export interface Livery {
  readonly name: string;
  readonly colour: string;
  /** A shape, so that colour is never the only cue. */
  readonly emblem: IconName;
}

/** By seat, in Okabe and Ito's colours. */
export const LIVERIES: readonly Livery[] = [
  { name: "Blue", colour: "#56b4e9", emblem: "circle" },
  { name: "Orange", colour: "#e8701a", emblem: "triangle" },
  { name: "Yellow", colour: "#f0e442", emblem: "square" },
  { name: "Pink", colour: "#dc8ab8", emblem: "diamond" },
];

export function worldOf(env: Env): World {
  return worldOfState(env.simulation.state);
}

/** In a game of CPUs alone, agent 0 stands for seat 0. */
export function seatOf(env: Env, agent: number): Seat {
  const world = worldOf(env);
  return world.seats[world.rules.agentSeats[agent] ?? 0];
}

/** Turns a name of the engine's, such as `bronzeWorking`, into "Bronze working". */
export function titled(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
