import type { ConfigInput, Simulation } from "./game.js";
import type { SuiteCase, SuiteTitle } from "./suite.js";

/** How one attempt at a drill went. */
export interface Verdict {
  readonly passed: boolean;
  /** What the policy did, without a subject: "mined 44 elements, but brought none to the hub". */
  readonly happened: string;
  /** It won the game without reaching the goal, which shows neither the ability nor its lack. */
  readonly wonOtherwise?: boolean;
}

/** Follows one attempt from its start, and changes nothing. */
export interface Referee {
  afterTick?(): void;
  verdict(): Verdict;
}

export interface DrillTitle {
  /** One word in lower case. */
  readonly name: string;
  /** As it follows "cannot yet", such as "find the way". */
  readonly ability: string;
  /** What passes an attempt, as an order without its full stop. */
  readonly goal: string;
  /** What an author must know of the game's rules to pass. */
  readonly rule: string;
  /** The earlier drills whose abilities this one needs. */
  readonly buildsOn: readonly string[];
  /** An attempt is cut off at this tick. `maxSteps` stays, since a policy that saw the end coming would play otherwise. */
  readonly ticks: number;
}

/** A small scene in which a good policy for the whole game would show one ability. */
export interface Drill extends DrillTitle, Pick<SuiteCase, "others"> {
  /** The config of an attempt, from 0 to `ATTEMPTS` - 1. */
  scene(attempt: number): ConfigInput;
  referee(simulation: Simulation): Referee;
}

/** Once it is released, any change to a scene or a goal makes a new version beside it. */
export interface DrillSuite extends SuiteTitle {
  /** From basic to advanced. */
  readonly drills: readonly Drill[];
}

export const DRILLS_TITLE = {
  name: "drills",
  about: "Small drawn scenarios, one ability each. It says what a policy cannot do yet.",
};

export const ATTEMPTS = 8;
/** A drill takes this many good attempts, which luck does not give and one slip does not spoil. */
export const PASS_MARK = 6;
