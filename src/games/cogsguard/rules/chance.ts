import type { Random } from "../../../core/random.js";

export type ClipsEvent = "seed" | "strike" | "spread";

/** The only two things in the game that chance decides. */
export interface Chance {
  /** Writes the order in which `count` agents act. */
  orderAgents(order: Uint8Array, count: number): void;
  /** Chooses one of the first `count` candidates, which are indexes of buildings. */
  pickJunction(event: ClipsEvent, candidates: Int32Array, count: number): number;
}

export class SeededChance implements Chance {
  private readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  orderAgents(order: Uint8Array, count: number): void {
    this.random.permute(order, count);
  }

  pickJunction(_event: ClipsEvent, candidates: Int32Array, count: number): number {
    return candidates[this.random.below(count)];
  }
}
