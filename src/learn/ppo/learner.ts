import type { Layout } from "../../core/training.js";
import { Tile } from "../../networks/layers.js";
import type { ActorCritic } from "./actor-critic.js";
import { Choices } from "./choices.js";
import { type Experience, NO_LABEL } from "./experience.js";

/** What the loss of a minibatch is made of. */
export interface Objective {
  /** Whether the policy follows the teacher's labels instead of the advantages. */
  readonly imitates: boolean;
  readonly clip: number;
  readonly entropy: number;
  readonly valueWeight: number;
  /** The critic speaks in multiples of this. */
  readonly valueScale: number;
}

/** The entries of a list of sums over samples. */
export const enum Sum {
  Samples,
  Loss,
  PolicyLoss,
  ValueLoss,
  Entropy,
  ApproximateKl,
  Clipped,
  Count,
}

/** Differentiates PPO's loss by the networks' parameters. */
export class Learner {
  readonly sums = new Float64Array(Sum.Count);
  private readonly layout: Layout;
  private readonly networks: ActorCritic;
  private readonly choices: Choices;

  constructor(layout: Layout, networks: ActorCritic) {
    this.layout = layout;
    this.networks = networks;
    this.choices = new Choices(layout);
  }

  /** Sets `sums` to their totals over `experience.order`, from `start` up to `end`, and returns the gradient's. */
  differentiate(experience: Experience, start: number, end: number, objective: Objective): Float32Array {
    const { networks } = this;
    const { order } = experience;
    this.sums.fill(0);
    for (let first = start; first < end; first += Tile.MostRows) {
      const count = Math.min(Tile.MostRows, end - first);
      networks.forward(experience, order, first, count);
      for (let row = 0; row < count; row++) {
        this.judgeActor(experience, order[first + row], row, objective);
        this.judgeCritic(experience, order[first + row], row, objective);
      }
      networks.backward(count);
    }
    this.sums[Sum.Samples] = end - start;
    return networks.takeGradient();
  }

  private judgeActor(experience: Experience, sample: number, row: number, objective: Objective): void {
    const { choices, sums, layout } = this;
    const { probabilities, logarithms } = choices;
    choices.read(experience, sample, this.networks.actor, row);

    // Both losses push on the logarithm of one action's probability. `push` is the loss's gradient by that.
    let action = experience.actions[sample];
    let loss = 0;
    let push = 0;
    if (!objective.imitates) {
      const advantage = experience.advantages[sample];
      const ratio = probabilities[action] / experience.probabilities[sample];
      const clipped = Math.min(Math.max(ratio, 1 - objective.clip), 1 + objective.clip);
      const isClipped = clipped * advantage < ratio * advantage;
      loss = -(isClipped ? clipped : ratio) * advantage;
      push = isClipped ? 0 : loss;
      sums[Sum.Clipped] += +isClipped;
      sums[Sum.ApproximateKl] += (ratio - 1) ** 2 / 2;
    } else if (experience.labels[sample] !== NO_LABEL) {
      action = experience.labels[sample];
      loss = -logarithms[action];
      push = -1;
    }

    let entropy = 0;
    for (let id = 0; id < layout.actions; id++) entropy -= probabilities[id] * logarithms[id];
    for (let id = 0; id < layout.actions; id++) {
      if (probabilities[id] === 0 && id !== action) continue;
      const bonus = objective.entropy * probabilities[id] * (logarithms[id] + entropy);
      this.addLogitGradient(experience, sample, row, id, push * (+(id === action) - probabilities[id]) + bonus);
    }
    sums[Sum.PolicyLoss] += loss;
    sums[Sum.Entropy] += entropy;
    sums[Sum.Loss] += loss - objective.entropy * entropy;
  }

  /** Passes the gradient by an action's logit back to its bias and to the weights of its cues. */
  private addLogitGradient(
    { rows, rowSize }: Experience,
    sample: number,
    row: number,
    action: number,
    derivative: number,
  ): void {
    const { inputs, actions, cues } = this.layout;
    const { outputGradients, outputSize } = this.networks.actor;
    const firstCue = sample * rowSize + inputs.length + action * cues.length;
    const firstWeight = row * outputSize + actions;
    outputGradients[row * outputSize + action] = derivative;
    for (let cue = 0; cue < cues.length; cue++) outputGradients[firstWeight + cue] += derivative * rows[firstCue + cue];
  }

  private judgeCritic(
    { returns }: Experience,
    sample: number,
    row: number,
    { valueWeight, valueScale }: Objective,
  ): void {
    const error = this.networks.value(row) - returns[sample] / valueScale;
    this.networks.setValueGradient(row, valueWeight * error);
    this.sums[Sum.ValueLoss] += error ** 2 / 2;
    this.sums[Sum.Loss] += (valueWeight * error ** 2) / 2;
  }
}
