import { InputError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Layout } from "../../core/training.js";
import { rowSize } from "../../networks/encodings.js";

export const NO_LABEL = -1;

/** The bytes of a sample besides its row and its mask. */
const FIXED_BYTES = 33;

/** What agents saw and did, a sample for each agent at each tick, and what is to be learned from it. */
export class Experience {
  readonly rowSize: number;
  readonly rows: Float32Array;
  readonly masks: Uint8Array;
  /** 0 for an agent that was out of the game. Such a sample teaches nothing. */
  readonly isPlaying: Uint8Array;
  readonly actions: Int32Array;
  /** The teacher's action, or `NO_LABEL`. */
  readonly labels: Int32Array;
  /** The action's probability, and the state's value, when it was played. */
  readonly probabilities: Float32Array;
  readonly values: Float32Array;
  readonly rewards: Float32Array;
  readonly advantages: Float32Array;
  /** What the critic should have said. */
  readonly returns: Float32Array;
  /** The first `count` entries list the samples to learn from. */
  readonly order: Int32Array;
  count = 0;

  constructor(layout: Layout, capacity: number) {
    this.rowSize = rowSize(layout);
    const bytes = capacity * (this.rowSize * Float32Array.BYTES_PER_ELEMENT + layout.actions + FIXED_BYTES);
    if (bytes > LIMITS.batchBytes) {
      throw new InputError(
        `An update needs more than the limit of ${LIMITS.batchBytes} bytes. Lower "samples" or "horizon".`,
      );
    }
    this.rows = new Float32Array(capacity * this.rowSize);
    this.masks = new Uint8Array(capacity * layout.actions);
    this.isPlaying = new Uint8Array(capacity);
    this.actions = new Int32Array(capacity);
    this.labels = new Int32Array(capacity);
    this.probabilities = new Float32Array(capacity);
    this.values = new Float32Array(capacity);
    this.rewards = new Float32Array(capacity);
    this.advantages = new Float32Array(capacity);
    this.returns = new Float32Array(capacity);
    this.order = new Int32Array(capacity);
  }
}
