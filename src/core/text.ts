import type { Action, GameConfig, Observations } from "./game-data.js";
import type { PolicyNote } from "./policy-note.js";
import type { SkillSetup } from "./skills.js";

/**
 * A game in words, for language models and for people at a terminal. Like skills, it sits on the agents' side: it
 * knows only what their observations showed, and changes no rule and no hash.
 */
export interface GameText<Config extends GameConfig = GameConfig> {
  /** In a game that hides nothing, the text is made from the state instead of the observations. */
  readonly readsState?: boolean;
  /** How the game is played and won under this config, told to whoever plays these agents. The commands are listed apart. */
  rules(config: Config, agents: readonly number[]): string;
  commands(config: Config): readonly Command[];
  /** Called once an episode, for agents of one side that one player leads. */
  create(setup: SkillSetup<Config>): TextController;
}

/** As a line, a command is its name and then its arguments, with spaces between. As a tool call, they go by name. */
export interface Command {
  readonly name: string;
  readonly about: string;
  /** Those that are optional come last. */
  readonly parameters: readonly { readonly name: string; readonly about: string; readonly isOptional?: boolean }[];
}

/**
 * Turns one player's commands into plain actions. Every tick has one `observe`. If the player is then asked, there
 * follow `describe`, any number of `give`, perhaps both again, and `resume`. Last comes one `act`.
 */
export interface TextController {
  observe(observations: readonly Observations[], masks: readonly Uint8Array[]): void;
  /** Whether there is something to decide. It is true at the first tick. */
  isDue(): boolean;
  /** What has happened since `resume`, what the side knows now, and what it can do at what price. It changes nothing. */
  describe(): string;
  /**
   * Takes one of the game's commands, which stands until it is done, fails or is replaced. Gives the reason if it is
   * refused, and then changes nothing. `words` are as the player typed them. It throws nothing.
   */
  give(command: string, words: readonly string[]): string | undefined;
  /** The player has answered, so what `describe` told is news no longer. */
  resume(): void;
  /** The plain action of each agent. The list is valid until the next call. */
  act(): ArrayLike<Action>;
  notes(): readonly PolicyNote[];
  /** How the game ended for these agents, in a sentence or two. It follows a last `observe`. The score is told apart. */
  ending?(): string;
}

/** What a player says when it is asked. */
export interface Answer {
  /** A command a line. */
  readonly text: string;
  /** What a model thought first, where its server gives that apart. */
  readonly reasoning?: string;
  /** What the answer took from a model's server. */
  readonly usage?: Usage;
  /** Whether it was read from disk, so that its `usage` was paid for earlier. */
  readonly isCached?: boolean;
  /** A sentence for each thing wrong with the answer itself, such as that it was cut short. Each counts as a refusal. */
  readonly faults?: readonly string[];
  /** What the player was told before its first prompt, if not the briefing's rules. A player's first exchange has either. */
  readonly rules?: string;
}

export interface Usage {
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** One prompt and its answer. */
export interface Exchange extends Omit<Answer, "faults"> {
  readonly step: number;
  readonly agents: readonly number[];
  readonly prompt: string;
  /** How many of its commands were taken. */
  readonly accepted: number;
  /** A sentence for each command that was refused. */
  readonly refusals: readonly string[];
}

/** What a player in text is told once, before its first prompt. */
export interface Briefing {
  readonly agents: readonly number[];
  /** The game's rules, its commands and how to answer. */
  readonly rules: string;
  readonly commands: readonly Command[];
}

/** Plays some agents of one side through one episode, in text alone. */
export interface TextPlayer {
  answer(prompt: string): Answer | Promise<Answer>;
}

/** Whether one player leads all the agents that it has on a side, or each agent has a player of its own. */
export const SEATINGS = ["side", "agent"] as const;
export type Seating = (typeof SEATINGS)[number];

/** What a player has said to its teammates. */
export interface Message {
  readonly step: number;
  /** The agents of the player that said it. */
  readonly from: readonly number[];
  readonly text: string;
}
