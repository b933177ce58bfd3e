// Strengths are log odds. The work grows with the pairs that have met, so hundreds of players are quick.

/** The points that two players took from each other. */
export interface Pairing {
  readonly first: number;
  readonly second: number;
  readonly won: number;
  readonly lost: number;
  /** The log odds that the first would have between equals. */
  readonly advantage?: number;
  /** Under 1, strength counts for less here than in a match. */
  readonly slope?: number;
}

export interface Model {
  readonly pairings: readonly Pairing[];
  /** By player, its strength if that is given. Pairings must link every other player to such a one. */
  readonly fixed: readonly (number | undefined)[];
}

const MOST_ITERATIONS = 100;
const PRECISION = 1e-9;
/** Enough for a variance, and for a step of Newton's, since the next step makes up for it. */
const ROUGH_PRECISION = 1e-3;
/** Far from the fit the likelihood is nearly flat, and a whole step of Newton's would overshoot. */
const LONGEST_STEP = 2;

export const winChance = (lead: number): number => 1 / (1 + Math.exp(-lead));

function leadIn({ first, second, advantage = 0, slope = 1 }: Pairing, strengths: ArrayLike<number>): number {
  return advantage + slope * (strengths[first] - strengths[second]);
}

function dot(left: Float64Array, right: Float64Array): number {
  let total = 0;
  for (let at = 0; at < left.length; at++) total += left[at] * right[at];
  return total;
}

/** The likelihood's curvature at some strengths. Its inverse is their covariance. */
export class Information {
  /** By player, the variance that its strength would have if all others were known. It is 0 for a fixed one. */
  readonly ownVariances: Float64Array;
  private readonly ends: Int32Array;
  private readonly weights: Float64Array;

  constructor({ pairings, fixed }: Model, strengths: ArrayLike<number>) {
    const totals = new Float64Array(fixed.length);
    this.ends = new Int32Array(2 * pairings.length);
    this.weights = new Float64Array(pairings.length);
    for (const [at, pairing] of pairings.entries()) {
      const { first, second, won, lost, slope = 1 } = pairing;
      const lead = leadIn(pairing, strengths);
      this.weights[at] = slope * slope * (won + lost) * winChance(lead) * winChance(-lead);
      this.ends[2 * at] = first;
      this.ends[2 * at + 1] = second;
      totals[first] += this.weights[at];
      totals[second] += this.weights[at];
    }
    this.ownVariances = totals.map((total, player) => (fixed[player] === undefined ? 1 / total : 0));
  }

  /** How far the strengths move if the players gain these points, by preconditioned conjugate gradients. */
  solve(gains: ArrayLike<number>, precision = PRECISION): Float64Array {
    const { ownVariances, ends, weights } = this;
    const size = ownVariances.length;
    const residual = Float64Array.from(gains);
    const scaled = residual.map((value, player) => value * ownVariances[player]);
    const [moves, product, direction] = [new Float64Array(size), new Float64Array(size), scaled.slice()];
    let error = dot(residual, scaled);
    const enough = error * precision * precision;
    for (let iteration = 0; error > enough && iteration < size + MOST_ITERATIONS; iteration++) {
      product.fill(0);
      for (let at = 0; at < weights.length; at++) {
        const pull = weights[at] * (direction[ends[2 * at]] - direction[ends[2 * at + 1]]);
        product[ends[2 * at]] += pull;
        product[ends[2 * at + 1]] -= pull;
      }
      const length = error / dot(direction, product);
      for (let player = 0; player < size; player++) {
        moves[player] += length * direction[player];
        residual[player] -= length * product[player];
        scaled[player] = residual[player] * ownVariances[player];
      }
      const before = error;
      error = dot(residual, scaled);
      for (let player = 0; player < size; player++) {
        direction[player] = scaled[player] + (error / before) * direction[player];
      }
    }
    return moves;
  }

  varianceOf(player: number): number {
    const gains = new Float64Array(this.ownVariances.length).fill(1, player, player + 1);
    return this.solve(gains, ROUGH_PRECISION)[player];
  }
}

/** By how much each player's points exceed those that the strengths predict. */
function surpluses({ pairings }: Model, strengths: readonly number[]): Float64Array {
  const totals = new Float64Array(strengths.length);
  for (const pairing of pairings) {
    const { first, second, won, lost, slope = 1 } = pairing;
    const surplus = slope * (won - (won + lost) * winChance(leadIn(pairing, strengths)));
    totals[first] += surplus;
    totals[second] -= surplus;
  }
  return totals;
}

/** The likeliest strengths, by Newton's method. */
export function fitStrengths(model: Model, start: readonly number[] = [], precision = PRECISION): number[] {
  let strengths = model.fixed.map((strength, player) => strength ?? start[player] ?? 0);
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const steps = new Information(model, strengths).solve(surpluses(model, strengths), ROUGH_PRECISION);
    const longest = steps.reduce((most, step) => Math.max(most, Math.abs(step)), 0);
    const part = Math.min(1, LONGEST_STEP / longest);
    strengths = strengths.map((strength, player) => strength + part * steps[player]);
    if (longest < precision) break;
  }
  return strengths;
}
