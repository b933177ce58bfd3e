import type { z } from "zod";
import type { Action, GameConfig, Observations, Shape } from "./game-data.js";
import type { PolicyNote } from "./policy-note.js";
import type { Random } from "./random.js";
import type { Control, SkillController } from "./skills.js";
import type { Briefing, Exchange, Seating, TextPlayer } from "./text.js";

export type * from "./policy-note.js";

/** Plays some of the agents of one episode, with one memory for them all. */
export interface Policy {
  /** Gets an observation and a mask for each of its agents, valid until it returns, and gives an action for each. */
  act(observations: readonly Observations[], masks: readonly Uint8Array[]): Decision | Promise<Decision>;
  /** What it had in mind for each of its agents in the last `act`. Only viewers and recordings call it. */
  notes?(): readonly PolicyNote[];
  /** @internal With skills: shows it every tick, before any `act`. */
  seeTick?(observations: readonly Observations[]): void;
  /** @internal For a player in text: every prompt and answer so far. */
  exchanges?(): readonly Exchange[];
  /** @internal Tells a proxy its agents' scores, once its episode is over or abandoned. */
  end?(scores: readonly number[]): void;
}

export type Decision = ArrayLike<Action>;

/** What a policy is told when an episode starts. */
export interface PolicySetup<Config extends GameConfig = GameConfig, Params = unknown> {
  /** The rules in force. Its `map` is null unless the policy declares that it reads the state. */
  readonly config: Config;
  readonly shape: Shape;
  /** The numbers of the agents that it plays, rising. */
  readonly agents: readonly number[];
  /** The values after the `?` of its spec, checked against the definition's `params`. */
  readonly params: Params;
  /** Its own stream of the episode's seed. A policy that uses no other chance is reproducible. */
  readonly random: Random;
  /** The live flat state, for reading only. It is given only to a policy that declares `readsState`. */
  readonly state: Int32Array | undefined;
  /** @internal For a policy that declares `readsFeatures`. */
  readonly skills?: SkillController;
  /** @internal For a policy that declares `readsText`: makes a policy of players in text. */
  playByText?(start: (briefing: Briefing) => TextPlayer, seating?: Seating): Policy;
  /** @internal For a proxy alone. */
  readonly episode?: { readonly seed: number; readonly takesNotes: boolean };
}

export interface PolicyDefinition<Config extends GameConfig = GameConfig, Params = unknown> {
  readonly name: string;
  readonly about: string;
  /** The keys that may follow `?` in its spec, with their defaults. */
  readonly params?: z.ZodType<Params>;
  /** What a user should know of the spec that it was loaded from, such as a parameter that has no effect. */
  readonly warnings?: readonly string[];
  /** Whether it looks past its observations. Results say so. */
  readonly readsState?: boolean;
  /** With "skills", its shape, masks and answers are of skills, and it is called only when an agent has a choice. */
  readonly control?: Control;
  /** @internal Whether `?control=` in its spec says what it chooses, and is no parameter of its own. */
  readonly takesControl?: boolean;
  /** The name of the encoding whose rows it gets in place of observations. */
  readonly encoding?: string;
  /** @internal Like `takesControl`, for `?encoding=`. */
  readonly takesEncoding?: boolean;
  /** @internal Whether it plays through `PolicySetup.playByText`. */
  readonly readsText?: boolean;
  /** @internal Whether it is a network of ours that takes its inputs from the skills. */
  readonly readsFeatures?: boolean;
  /** @internal Whether it reads neither observations nor masks, so that an evaluation need not write them. */
  readonly ignoresObservations?: boolean;
  /** @internal Whether it is our own stand-in for a policy in another process. */
  readonly isProxy?: boolean;
  /** @internal Whether its episodes may be played side by side, to share the trips to its process. */
  interleaves?(): Promise<boolean>;
  /** Called once an episode. */
  create(setup: PolicySetup<Config, Params>): Policy;
}
