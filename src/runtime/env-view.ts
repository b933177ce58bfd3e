import type { Game, GameConfig, Observations, Shape, Side, Simulation, Stats } from "../core/game.js";
import { Hasher } from "../core/hash.js";
import { sidesOf } from "../core/sides.js";

/** One env, on its own or within a batch. */
export interface EnvView {
  readonly game: Game;
  readonly config: GameConfig;
  readonly shape: Shape;
  readonly seed: number;
  readonly simulation: Simulation;
  readonly observations: Observations;
  readonly masks: Uint8Array;
}

export interface SideResult extends Side {
  readonly score: number;
}

export interface Outcome {
  readonly game: string;
  readonly seed: number;
  readonly steps: number;
  /** False if the episode stopped before the rules ended it. */
  readonly finished: boolean;
  /** The score of the side that has agent 0, from 0 to 1. */
  readonly score: number;
  /** Every side that has an agent, with its score. */
  readonly sides: readonly SideResult[];
  readonly hash: string;
  readonly stats: Stats;
}

/** 16 hexadecimal digits that stand for the states of some simulations. */
export function hashOf(simulations: readonly Simulation[]): string {
  const hasher = new Hasher();
  for (const simulation of simulations) simulation.digest(hasher);
  return hasher.digest();
}

export function outcomeOf({ game, config, shape, seed, simulation }: EnvView): Outcome {
  return {
    game: game.name,
    seed,
    steps: simulation.tick,
    finished: simulation.over,
    score: simulation.score(0),
    sides: sidesOf(game, config, shape.agentCount).map((side) => ({
      ...side,
      score: simulation.score(side.agents[0]),
    })),
    hash: hashOf([simulation]),
    stats: simulation.stats(),
  };
}
