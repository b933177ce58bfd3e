import { outputCount } from "../../networks/encodings.js";
import { Layers } from "../../networks/layers.js";
import type { TrainableNetwork } from "../../networks/network.js";
import type { Architecture } from "./architecture.js";
import type { Experience } from "./experience.js";

/** The network that chooses and the one that values, which may be the same. The actor's parameters come first. */
export class ActorCritic {
  readonly actor: TrainableNetwork;
  private readonly critic: TrainableNetwork;
  private readonly networks: readonly TrainableNetwork[];
  private readonly inputCount: number;
  /** Which of the critic's outputs is the value. */
  private readonly valueAt: number;

  constructor({ layout, sizes, criticSizes }: Pick<Architecture, "layout" | "sizes" | "criticSizes">) {
    this.actor = new Layers(sizes);
    this.critic = criticSizes === undefined ? this.actor : new Layers(criticSizes);
    this.networks = [...new Set([this.actor, this.critic])];
    this.inputCount = layout.inputs.length;
    this.valueAt = criticSizes === undefined ? outputCount(layout) : 0;
  }

  load(parameters: Float32Array): void {
    let at = 0;
    for (const network of this.networks) {
      network.load(parameters.subarray(at, at + network.gradient.length));
      at += network.gradient.length;
    }
  }

  /** Runs `count` samples, which `samples` lists from `first` on. They become rows 0, 1 and so on. */
  forward(experience: Experience, samples: Int32Array, first: number, count: number): void {
    const { actor, critic, inputCount } = this;
    const { rows, rowSize, states, stateSize } = experience;
    for (let row = 0; row < count; row++) {
      const sample = samples[first + row];
      actor.setInputs(row, rows, sample * rowSize, inputCount);
      if (critic === actor) continue;
      critic.setInputs(row, rows, sample * rowSize, inputCount);
      critic.setInputs(row, states, sample * stateSize, stateSize, inputCount);
    }
    for (const network of this.networks) network.forward(count);
  }

  value(row: number): number {
    return this.critic.outputs[row * this.critic.outputSize + this.valueAt];
  }

  setValueGradient(row: number, derivative: number): void {
    this.critic.outputGradients[row * this.critic.outputSize + this.valueAt] = derivative;
  }

  /** Adds the rows' share to the gradient, and clears their outputs' gradients for the next pass. */
  backward(count: number): void {
    for (const network of this.networks) {
      network.backward(count);
      network.outputGradients.fill(0);
    }
  }

  /** The sum of all passes since the last call, laid out like the parameters. */
  takeGradient(): Float32Array {
    const whole = new Float32Array(this.networks.reduce((count, { gradient }) => count + gradient.length, 0));
    let at = 0;
    for (const { gradient } of this.networks) {
      whole.set(gradient, at);
      at += gradient.length;
      gradient.fill(0);
    }
    return whole;
  }
}
