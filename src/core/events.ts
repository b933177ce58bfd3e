import type { Place } from "./policy-note.js";

/** Something that happened in a tick, as a person would be told of it. */
export interface GameEvent {
  /** One word that the game chooses, such as "battle". */
  readonly kind: string;
  readonly text: string;
  /** The agents for whom it is good news, and those for whom it is bad. */
  readonly goodFor?: readonly number[];
  readonly badFor?: readonly number[];
  /** The agents whose plans it may upset, so that a game which is waiting for them should stop. */
  readonly alarms?: readonly number[];
  /** Routine news, which is for the log alone. */
  readonly minor?: boolean;
  readonly tile?: Place;
}

/** Gives what has happened since it was last called. It is made at any tick, and called after every later step. */
export type EventReader = () => GameEvent[];

export type Tone = "good" | "bad" | "neutral";

export function toneFor({ goodFor, badFor }: GameEvent, agent: number): Tone {
  if (badFor?.includes(agent)) return "bad";
  return goodFor?.includes(agent) ? "good" : "neutral";
}

/** Whether it is an agent's own news. */
export function concerns(event: GameEvent, agent: number): boolean {
  return toneFor(event, agent) !== "neutral" || event.alarms?.includes(agent) === true;
}
