import { Random, Stream } from "../core/random.js";

/** Runs use no episode seed below this, so that any such seed is unseen. */
export const FIRST_VALIDATION_SEED = 2 ** 30;
const FIRST_TRAINING_SEED = 2 ** 31;

/** The chance of one round, so that a checkpoint need hold no generator. Round 0 is the start of the run. */
export function roundRandom(seed: number, round: number): Random {
  return new Random().seed(seed, Stream.Training, round);
}

export function trainingSeed(random: Random): number {
  return FIRST_TRAINING_SEED + random.bits();
}
