import { InputError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { sum } from "../../core/lists.js";
import type { Layout } from "../../core/training.js";
import { rowSize } from "../../networks/encodings.js";

export const NO_LABEL = -1;
export const NO_SAMPLE = -1;

/** The bytes of a sample besides its row, its state and its mask. */
const FIXED_BYTES = 41;

/** A shard's samples are one line of text on their way from a cluster, and the length of a string is limited. */
const MOST_TRAVELLING_BYTES = 300_000_000;

type Column = Float32Array | Int32Array | Uint8Array;

/** The first samples of an `Experience`, for another to take over. */
export interface Samples {
  readonly columns: readonly Column[];
  readonly count: number;
}

/** What agents saw and did, a sample for each choice of an agent, and what is to be learned from it. */
export class Experience {
  readonly rowSize: number;
  readonly rows: Float32Array;
  /** What a central critic is told besides the row. */
  readonly stateSize: number;
  readonly states: Float32Array;
  readonly masks: Uint8Array;
  /** The same agent's next sample, and the ticks until then. */
  readonly next: Int32Array;
  readonly ticks: Int32Array;
  /** 0 for an agent that was out of the game. Such a sample teaches nothing. */
  readonly isPlaying: Uint8Array;
  readonly actions: Int32Array;
  /** The teacher's action, or `NO_LABEL`. */
  readonly labels: Int32Array;
  /** The action's probability, and the state's value, when it was played. */
  readonly probabilities: Float32Array;
  readonly values: Float32Array;
  /** The discounted sum over those ticks. */
  readonly rewards: Float32Array;
  readonly advantages: Float32Array;
  /** What the critic should have said. */
  readonly returns: Float32Array;
  /** The first `count` entries list the samples to learn from. */
  readonly order: Int32Array;
  count = 0;
  private readonly capacity: number;

  constructor(layout: Layout, capacity: number, stateSize = 0) {
    this.rowSize = rowSize(layout);
    this.stateSize = stateSize;
    this.capacity = capacity;
    const bytes =
      capacity * ((this.rowSize + stateSize) * Float32Array.BYTES_PER_ELEMENT + layout.actions + FIXED_BYTES);
    if (bytes > LIMITS.batchBytes) {
      throw new InputError(
        `An update needs more than the limit of ${LIMITS.batchBytes} bytes. Lower "samples" or "horizon".`,
      );
    }
    this.rows = new Float32Array(capacity * this.rowSize);
    this.states = new Float32Array(capacity * stateSize);
    this.next = new Int32Array(capacity);
    this.ticks = new Int32Array(capacity);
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

  /** A copy of the samples before `end`. */
  export(end: number): Samples {
    const columns = this.columns().map((column) => column.slice(0, (column.length / this.capacity) * end));
    if (sum(columns.map(({ byteLength }) => byteLength)) <= MOST_TRAVELLING_BYTES)
      return { columns, count: this.count };
    throw new InputError(
      `A shard's samples are over the ${MOST_TRAVELLING_BYTES} bytes that a cluster can send back. Lower "samples", or raise "shards".`,
    );
  }

  import({ columns, count }: Samples): void {
    for (const [at, column] of this.columns().entries()) column.set(columns[at]);
    this.count = count;
  }

  private columns(): Column[] {
    return Object.values(this).filter((field): field is Column => ArrayBuffer.isView(field));
  }
}
