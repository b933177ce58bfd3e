import type { Action, Orders } from "../core/game.js";

const FIRST_STEPS = 64;
const MOST_ID = 255;

/** The seed and the actions of one episode, from which all else about it can be played again. */
export class ActionLog {
  readonly seed: number;
  /** The actions that need more than a byte, by their index in `ids`. */
  readonly targets: Record<number, Action>;
  private readonly agentCount: number;
  private buffer: Uint8Array;
  private length: number;

  constructor(
    seed: number,
    agentCount: number,
    ids: Uint8Array = new Uint8Array(),
    targets: ActionLog["targets"] = {},
  ) {
    this.seed = seed;
    this.agentCount = agentCount;
    this.buffer = ids;
    this.length = ids.length;
    this.targets = targets;
  }

  /** Step by step, then agent by agent. */
  get ids(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** Without orders, it adds id 0 for every agent. */
  add(orders: Orders | undefined, first: number): void {
    this.makeRoom();
    const { buffer, length, agentCount } = this;
    for (let agent = 0; orders !== undefined && agent < agentCount; agent++) {
      const id = orders.ids[first + agent];
      const target = orders.targets[first + agent];
      if (target !== undefined || id > MOST_ID) this.targets[length + agent] = target ?? id;
      buffer[length + agent] = id;
    }
    this.length += agentCount;
  }

  /** The same for plain ids. */
  addIds(ids: Uint8Array, first: number): void {
    this.makeRoom();
    const { buffer, length, agentCount } = this;
    for (let agent = 0; agent < agentCount; agent++) buffer[length + agent] = ids[first + agent];
    this.length += agentCount;
  }

  *steps(): Generator<Action[]> {
    for (let first = 0; first < this.length; first += this.agentCount) {
      yield Array.from({ length: this.agentCount }, (_, at) => this.targets[first + at] ?? this.buffer[first + at]);
    }
  }

  private makeRoom(): void {
    if (this.length < this.buffer.length) return;
    const larger = new Uint8Array(Math.max(FIRST_STEPS * this.agentCount, 2 * this.length));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
