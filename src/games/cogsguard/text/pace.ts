import type { CogsGuardConfig } from "../config/schema.js";

const MOST_DECISIONS = 100;
const LEAST_TICKS = 10;
/** While nothing calls for a decision, the player is asked this many times more seldom. */
const QUIET_FACTOR = 3;

/** The ticks from one decision to the next. They grow with a long episode, so that it costs no more to play. */
export function paceOf({ maxSteps }: CogsGuardConfig): { readonly soonest: number; readonly latest: number } {
  const soonest = Math.max(LEAST_TICKS, Math.ceil(maxSteps / MOST_DECISIONS));
  return { soonest, latest: QUIET_FACTOR * soonest };
}
