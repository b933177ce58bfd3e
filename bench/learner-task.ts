// The minibatch that bench/learner.ts gives to every library, and Marchland's own step on it.
import { Random, Stream } from "../src/core/random.js";
import { ActorCritic } from "../src/learn/ppo/actor-critic.js";
import { lengthOf, stepAdam } from "../src/learn/ppo/adam.js";
import { firstParameters, layerSizes } from "../src/learn/ppo/architecture.js";
import { Experience } from "../src/learn/ppo/experience.js";
import { Learner, type Objective, Sum } from "../src/learn/ppo/learner.js";
import { type LayerPlace, layerPlaces } from "../src/networks/layers.js";

const LAYOUT = { inputs: Array<string>(300).fill("input"), actions: 15, cues: [] };
const SIZES = layerSizes(LAYOUT, [128, 128]);
const ALLOWED_SHARE = 0.7;

/** Learns from the minibatch once, and returns its mean loss. */
export type Step = () => number;

export interface Problem {
  readonly experience: Experience;
  readonly parameters: Float32Array;
  readonly places: readonly LayerPlace[];
  readonly objective: Objective;
  readonly learningRate: number;
  /** The same samples as ready matrices, a row each. Peers are spared gathering them, which our step does. */
  readonly matrices: Readonly<Record<string, { readonly data: Float32Array; readonly shape: [number, number] }>>;
}

function drawExperience(count: number, random: Random): Experience {
  const experience = new Experience(LAYOUT, count);
  const signed = (): number => 2 * random.fraction() - 1;
  experience.count = count;
  experience.rows.set(experience.rows.map(signed));
  experience.advantages.set(experience.advantages.map(signed));
  experience.returns.set(experience.returns.map(signed));
  experience.masks.set(experience.masks.map(() => Number(random.fraction() < ALLOWED_SHARE)));
  experience.probabilities.fill(1 / (ALLOWED_SHARE * LAYOUT.actions));
  for (let sample = 0; sample < count; sample++) {
    experience.actions[sample] = random.below(LAYOUT.actions);
    experience.masks[sample * LAYOUT.actions + experience.actions[sample]] = 1;
    experience.order[sample] = sample;
  }
  return experience;
}

function matricesOf(experience: Experience): Problem["matrices"] {
  const { count, rows, rowSize, masks, actions } = experience;
  const matrix = (columns: number, entry: (row: number, column: number) => number): Problem["matrices"][string] => ({
    data: Float32Array.from({ length: count * columns }, (_, at) => entry(Math.floor(at / columns), at % columns)),
    shape: [count, columns],
  });
  const outputs = SIZES[SIZES.length - 1];
  const isAllowed = (row: number, id: number): boolean => id < LAYOUT.actions && masks[row * LAYOUT.actions + id] === 1;
  return {
    inputs: matrix(SIZES[0], (row, input) => (input < rowSize ? rows[row * rowSize + input] : 0)),
    penalties: matrix(outputs, (row, id) => (isAllowed(row, id) ? 0 : -1e4)),
    isChosen: matrix(outputs, (row, id) => Number(id === actions[row])),
    isValue: matrix(outputs, (_, id) => Number(id === LAYOUT.actions)),
    probabilities: matrix(1, (row) => experience.probabilities[row]),
    advantages: matrix(1, (row) => experience.advantages[row]),
    returns: matrix(1, (row) => experience.returns[row]),
  };
}

export function makeProblem(minibatch: number): Problem {
  const random = new Random().seed(0, Stream.Training);
  const experience = drawExperience(minibatch, random);
  return {
    experience,
    parameters: firstParameters(SIZES, random),
    places: layerPlaces(SIZES),
    objective: { imitates: false, clip: 0.2, entropy: 0.01, valueWeight: 0.5, valueScale: 1 },
    learningRate: 0.0003,
    matrices: matricesOf(experience),
  };
}

/** What the trainer and a worker do for one minibatch. */
export function makeOurs({ experience, parameters, objective, learningRate }: Problem): Step {
  const networks = new ActorCritic({ layout: LAYOUT, sizes: SIZES });
  const learner = new Learner(LAYOUT, networks);
  const zeros = (): Float32Array => new Float32Array(parameters.length);
  const optimised = { parameters: parameters.slice(), means: zeros(), squares: zeros(), steps: 0 };
  return () => {
    networks.load(optimised.parameters);
    const gradient = learner.differentiate(experience, 0, experience.count, objective);
    if (!Number.isFinite(lengthOf(gradient))) throw new Error("The gradient is not finite.");
    stepAdam(optimised, gradient, 1 / experience.count, learningRate);
    return learner.sums[Sum.Loss] / experience.count;
  };
}
