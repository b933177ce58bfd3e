// Ticks in the middle of a sentence, as the game counts time.
import type { Env } from "../../src/runtime/env.js";

/** The part of a game's view that counts time. */
export interface Clock {
  when?(env: Env, tick: number): string;
}

/** Such as "turn 12", or "tick 37" in a game without turns. */
export function timeText(clock: Clock, env: Env, tick: number): string {
  return clock.when?.(env, tick).toLowerCase() ?? `tick ${tick}`;
}

/** For a moment that a watcher may want to step to, such as "tick 37 (turn 12)". A player gets the turn alone. */
export function exactTimeText(
  clock: Clock,
  { env, people }: { env: Env; people: readonly number[] },
  tick: number,
): string {
  const text = timeText(clock, env, tick);
  return clock.when === undefined || people.length > 0 ? text : `tick ${tick} (${text})`;
}
