import type { Side } from "../../core/game.js";
import type { Env } from "../../runtime/env.js";
import { isInPlay, type Lineup } from "./lineup.js";
import { observeFor, type Player, type StartPlayers } from "./players.js";

export interface Match {
  readonly seed: number;
  readonly sides: readonly Side[];
  readonly lineup: Lineup;
  readonly learner: Player["policy"];
  /** Whether to play on once the learner is out. */
  readonly isWhole: boolean;
}

/** Plays one episode of a finished policy against its rivals, and leaves the env at its end. */
export async function playMatch(env: Env, start: StartPlayers, match: Match): Promise<void> {
  const { sides, lineup, learner, isWhole } = match;
  const own = sides[lineup.indexOf(null)].agents;
  env.reset(match.seed);
  const { runner, readers } = start(
    env,
    sides.map(({ agents }, side) => ({ policy: lineup[side] ?? learner, agents })),
  );
  try {
    while (!env.terminated && !env.truncated && (isWhole || isInPlay(env.simulation, own))) {
      const pending = runner.decide();
      if (pending !== undefined) await pending;
      env.advanceChecked(runner.orders);
      observeFor(env, readers);
    }
  } finally {
    runner.end();
  }
}
