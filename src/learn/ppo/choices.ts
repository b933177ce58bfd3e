import type { Layout } from "../../core/training.js";
import { writeLogits } from "../../networks/encodings.js";
import type { TrainableNetwork } from "../../networks/network.js";
import type { Experience } from "./experience.js";

/** The softmax over one sample's allowed actions. */
export class Choices {
  /** 0 where the mask forbids. */
  readonly probabilities: Float64Array;
  /** Their logarithms, which mean nothing where the mask forbids. */
  readonly logarithms: Float64Array;
  private readonly layout: Layout;

  constructor(layout: Layout) {
    this.layout = layout;
    this.probabilities = new Float64Array(layout.actions);
    this.logarithms = new Float64Array(layout.actions);
  }

  /** `row` is the sample's row in the network's latest pass. */
  read({ rows, rowSize, masks }: Experience, sample: number, network: TrainableNetwork, row: number): void {
    const { layout, probabilities, logarithms } = this;
    const { actions } = layout;
    const mask = sample * actions;
    writeLogits(layout, rows, sample * rowSize, network.outputs, row * network.outputSize, logarithms);
    let highest = Number.NEGATIVE_INFINITY;
    for (let id = 0; id < actions; id++) if (masks[mask + id] === 1) highest = Math.max(highest, logarithms[id]);
    let total = 0;
    for (let id = 0; id < actions; id++) {
      probabilities[id] = masks[mask + id] === 1 ? Math.exp(logarithms[id] - highest) : 0;
      total += probabilities[id];
    }
    const shift = highest + Math.log(total);
    for (let id = 0; id < actions; id++) {
      probabilities[id] /= total;
      logarithms[id] -= shift;
    }
  }

  /** The action on which a fraction from 0 up to 1 falls. */
  draw(fraction: number): number {
    const { probabilities } = this;
    let chosen = 0;
    for (let id = 0, left = fraction; id < probabilities.length && left >= 0; id++) {
      if (probabilities[id] > 0) chosen = id;
      left -= probabilities[id];
    }
    return chosen;
  }
}
