import { resolveName } from "../core/names.js";
import type { AlgorithmName } from "../core/training.js";
import type { Algorithm } from "./algorithm.js";
import { NEAT } from "./neat/index.js";
import { PPO } from "./ppo/index.js";

/** A run only passes an algorithm's settings, state and jobs back to it, so it need not know their types. */
export const ALGORITHMS = { neat: NEAT, ppo: PPO } as Readonly<Record<AlgorithmName, Algorithm>>;

export function findAlgorithm(name: string): Algorithm {
  return ALGORITHMS[resolveName("algorithm", name, Object.keys(ALGORITHMS) as AlgorithmName[])];
}
