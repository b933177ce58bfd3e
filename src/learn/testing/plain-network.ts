// Layered networks in plain float64 loops, against which tests check the kernels and the losses.
import { Random, Stream } from "../../core/random.js";

const NUDGE = 1e-6;

/** Numbers from `-bound` to `bound`. */
export function drawFloats(count: number, seed: number, bound = 1): Float32Array {
  const random = new Random();
  random.seed(seed, Stream.Training);
  return Float32Array.from({ length: count }, () => (2 * random.fraction() - 1) * bound);
}

/** Inputs that are left out are 0. */
export function plainForward(
  sizes: readonly number[],
  parameters: ArrayLike<number>,
  inputs: ArrayLike<number>,
): number[] {
  let values = Array.from({ length: sizes[0] }, (_, input) => inputs[input] ?? 0);
  let at = 0;
  for (let layer = 1; layer < sizes.length; layer++) {
    const sums = new Array<number>(sizes[layer]).fill(0);
    // The biases are the weights of one more input, which is always 1.
    for (const value of [...values, 1])
      for (let out = 0; out < sums.length; out++) sums[out] += value * parameters[at++];
    values = layer === sizes.length - 1 ? sums : sums.map((sum) => Math.max(0, sum));
  }
  return values;
}

/** By central differences. */
export function numericalGradient(loss: (parameters: Float64Array) => number, parameters: Float32Array): number[] {
  const exact = Float64Array.from(parameters);
  return Array.from(
    exact,
    (value, at) => (loss(exact.with(at, value + NUDGE)) - loss(exact.with(at, value - NUDGE))) / (2 * NUDGE),
  );
}

/** The largest difference, which is relative for numbers above 1. NaN if any number is missing. */
export function worstGap(expected: readonly number[], actual: ArrayLike<number>): number {
  return Math.max(...expected.map((value, at) => Math.abs(value - actual[at]) / Math.max(1, Math.abs(value))));
}
