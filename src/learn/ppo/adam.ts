const MOMENTUM = 0.9;
const SQUARE_MOMENTUM = 0.999;
const EPSILON = 1e-7;
const LEAST_MEAN = EPSILON ** 4;

/** Parameters, with what Adam remembers of their gradients. */
export interface Optimised {
  readonly parameters: Float32Array;
  readonly means: Float32Array;
  readonly squares: Float32Array;
  steps: number;
}

export function lengthOf(vector: Float32Array): number {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) squares += vector[at] * vector[at];
  return Math.sqrt(squares);
}

/** One step of Adam down `scale` times the gradient. */
export function stepAdam(optimised: Optimised, gradient: Float32Array, scale: number, learningRate: number): void {
  const { parameters, means, squares } = optimised;
  const steps = ++optimised.steps;
  const rate = (learningRate * Math.sqrt(1 - SQUARE_MOMENTUM ** steps)) / (1 - MOMENTUM ** steps);
  for (let at = 0; at < parameters.length; at++) {
    const derivative = gradient[at] * scale;
    const mean = MOMENTUM * means[at] + (1 - MOMENTUM) * derivative;
    const square = SQUARE_MOMENTUM * squares[at] + (1 - SQUARE_MOMENTUM) * derivative * derivative;
    // A mean that decays for long enough becomes subnormal, and those are slow to compute with.
    means[at] = Math.abs(mean) < LEAST_MEAN ? 0 : mean;
    squares[at] = square;
    parameters[at] -= (rate * mean) / (Math.sqrt(square) + EPSILON);
  }
}
