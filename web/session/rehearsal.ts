import type { Action } from "../../src/core/game.js";
import { make } from "../../src/runtime/env.js";
import { lineupsOf, type Stint, stintsOf } from "../../src/runtime/lineups.js";
import type { Lapse } from "../../src/runtime/live.js";
import { PolicyError } from "../../src/runtime/policy-runner.js";
import type { Replay } from "../../src/runtime/replay.js";
import { Playback } from "../../src/runtime/replay-playback.js";
import { isFile } from "./page-policies.js";
import { ServerFailure } from "./server-policies.js";
import { type Casting, SessionPolicies } from "./session-policies.js";
import { actionsOf } from "./tick-record.js";

/** A file that has repeated so many recorded steps is taken for the one that played them. */
const CONVINCING_STEPS = 200;
/** A slow policy is tried for fewer. */
const MOST_MILLISECONDS = 3000;

function isSameInstance(first: Stint, second: Stint): boolean {
  const keyOf = ({ policy, agents, assignments }: Stint): string => `${policy} ${agents} ${assignments[0].step}`;
  return keyOf(first) === keyOf(second);
}

/**
 * Early in a game, thinking along up to the handover says little of whether a file is the one that played. This tries
 * such files on the recorded steps that follow, and gives their lapses there.
 */
export async function rehearse(replay: Replay, casting: Casting): Promise<Lapse[]> {
  const handover = casting.recorded.length;
  const needed = stintsOf(lineupsOf(replay)).filter(
    (stint) =>
      isFile(stint.policy) &&
      handover - stint.assignments[0].step < CONVINCING_STEPS &&
      casting.needed.some((other) => isSameInstance(stint, other)),
  );
  if (needed.length === 0 || replay.steps === handover) return [];

  const playback = new Playback(replay);
  const recorded: (readonly Action[])[] = [];
  while (!playback.done && playback.env.tick < handover + CONVINCING_STEPS) {
    playback.step();
    recorded.push(actionsOf(playback.env));
  }
  const env = make(casting.setup.game, casting.setup.config);
  env.reset(replay.seed);
  const policies = new SessionPolicies(env, {
    ...casting,
    recorded,
    needed,
    past: [],
    onlyThinksAlong: true,
    onThinking() {},
  });
  policies.server?.moveCursor(recorded.length);
  let endAt = Number.POSITIVE_INFINITY;
  try {
    while (env.tick < recorded.length && performance.now() < endAt) {
      await policies.think();
      // The first step includes the loading.
      if (env.tick === 0) endAt = performance.now() + MOST_MILLISECONDS;
      env.step(recorded[env.tick]);
    }
  } catch (error) {
    // The branch itself tells of a failure, if it meets one.
    if (!(error instanceof PolicyError || error instanceof ServerFailure)) throw error;
  } finally {
    policies.server?.close();
  }
  return policies.takeLapses().filter(({ step }) => step >= handover);
}
