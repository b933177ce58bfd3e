import type { Gear } from "../../../../src/games/cogsguard/vocabulary.js";

export const enum Task {
  Heal,
  Equip,
  Load,
  Capture,
  Mine,
  Deposit,
  /** For a teammate's deposit, beside what it will pay for. */
  Queue,
  StandBy,
}

/** One thing to do, with the way to it in the cells of a `KnownWorld`. */
export interface Hint {
  readonly task: Task;
  readonly text: string;
  readonly cell: number;
  /** The next cell last. Empty where there is only waiting to do. */
  readonly route: readonly number[];
  /** The gear that it is a step toward using. */
  readonly role?: Gear;
  /** For a purchase that the stock cannot pay for, the tick since which that has been so. */
  readonly shortSince?: number;
}
