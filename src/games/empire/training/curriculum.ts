import { InputError } from "../../../core/errors.js";
import type { ConfigInput } from "../../../core/game.js";
import type { Stage } from "../../../core/training.js";
import { BASIC_DIFFICULTIES, DIFFICULTIES, type Difficulty, type EmpireConfig } from "../config/schema.js";

type Opponent = Difficulty | "agent";

/** What one agent must score against one CPU to move on. */
const PASS_MARK = 0.6;

/** Refuses a config in which a score says nothing about the policy. */
function playersOf({ seats, agents }: EmpireConfig): readonly Opponent[] {
  if (seats === null || agents === 0) {
    throw new InputError('The config has no agents, so there is nobody to train. Set the config key "agents" to 1.');
  }
  if (agents < seats.length) return seats;
  throw new InputError(
    'Every seat is an agent, so a policy would only play itself and always score the same. Leave a seat to a CPU, or add --self-play. A policy trained with "agents" at 1 can play any seat.',
  );
}

/** The keys that seat these players, in the shortest way. */
function seating(players: readonly Opponent[], { agents }: EmpireConfig): ConfigInput {
  const difficulty = players[agents];
  const isPlain = players.every((player, seat) => player === (seat < agents ? "agent" : difficulty));
  return isPlain ? { difficulty, seats: null } : { seats: players };
}

/** The ladder ends at `hard`, unless the config seats an `expert`. */
function ladderFor(players: readonly Opponent[]): readonly Difficulty[] {
  return players.includes("expert") ? DIFFICULTIES : BASIC_DIFFICULTIES;
}

/** All CPUs at each difficulty in turn, whatever the config says: what beats `hard` beats the others too. */
export function curriculum(config: EmpireConfig): Stage[] {
  const players = playersOf(config);
  // With more seats a fair share is smaller, and agents that share a policy also share its wins.
  const passMark = PASS_MARK * Math.min(2 / players.length, 1 / config.agents);
  return ladderFor(players).map((difficulty) => {
    const seats = players.map((player) => (player === "agent" ? player : difficulty));
    return { name: difficulty, config: seating(seats, config), passMark };
  });
}

/** The config's own CPUs, and then the same with the weakest raised to each harder difficulty. */
export function exams(config: EmpireConfig): ConfigInput[] {
  const players = playersOf(config);
  const ladder = ladderFor(players);
  const weakest = ladder.findIndex((difficulty) => players.includes(difficulty));
  return ladder.slice(weakest).map((floor) => {
    const raise = (player: Opponent): Opponent =>
      player === "agent" || DIFFICULTIES.indexOf(player) > DIFFICULTIES.indexOf(floor) ? player : floor;
    return seating(players.map(raise), config);
  });
}
