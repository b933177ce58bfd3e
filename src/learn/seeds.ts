import { Random, Stream } from "../core/random.js";

/** Runs use no episode seed below this, so that any such seed is unseen. */
export const FIRST_VALIDATION_SEED = 2 ** 30;
const FIRST_TRAINING_SEED = 2 ** 31;
/** Enough that the threads end together, and few enough that copying the network to them costs little. */
export const VALIDATION_JOBS = 16;

/** The chance of one round, so that a checkpoint need hold no generator. Round 0 is the start of the run. */
export function roundRandom(seed: number, round: number): Random {
  return new Random().seed(seed, Stream.Training, round);
}

export function trainingSeed(random: Random): number {
  return FIRST_TRAINING_SEED + random.bits();
}

/** `count` validation seeds, after the `skipped` first ones, in at most `jobs` groups. */
export function validationSeedGroups(count: number, jobs = VALIDATION_JOBS, skipped = 0): number[][] {
  const seeds = Array.from({ length: count }, (_, at) => FIRST_VALIDATION_SEED + skipped + at);
  const size = Math.ceil(count / jobs);
  return Array.from({ length: Math.ceil(count / size) }, (_, at) => seeds.slice(at * size, (at + 1) * size));
}
