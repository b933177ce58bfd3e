import type { Action, AimedAction, GameConfig, Observations, Shape } from "./game-data.js";
import type { PolicyNote } from "./policy-note.js";
import type { Random } from "./random.js";

/** What a policy or an env's caller chooses: the game's own actions, tick by tick, or skills. */
export const CONTROLS = ["actions", "skills"] as const;
export type Control = (typeof CONTROLS)[number];

/**
 * A game's skills. A skill is an intention that lasts until it is done, fails or is interrupted. Skills turn into plain
 * actions on the agent's side, so they change no rule and no hash. Stored networks depend on their ids and features.
 */
export interface Skills<Config extends GameConfig = GameConfig> {
  /** By id. Id 0 is always allowed: an agent goes on with its skill, or waits if it has none. */
  readonly names: readonly string[];
  /** What each does, in a sentence. */
  readonly about: readonly string[];
  /** What `writeFeatures` writes, laid out as a row of `Layout`. */
  readonly features: { readonly inputs: readonly string[]; readonly cues: readonly string[] };
  /** In a game that hides nothing, skills read the state instead of the observations. The policy still gets no state. */
  readonly readsState?: boolean;
  /** Returns an aimed skill in its standard form, or throws InputError. */
  checkTarget(skill: AimedAction, config: Config): AimedAction;
  /** Called once an episode, for agents that share a memory. */
  create(setup: SkillSetup<Config>): SkillController;
}

export interface SkillSetup<Config extends GameConfig = GameConfig> {
  readonly config: Config;
  readonly agents: readonly number[];
  readonly random: Random;
  /** Given if the skills declare `readsState`. */
  readonly state: Int32Array | undefined;
}

/**
 * Carries out the skills of some agents, each known by its `slot`, which is its place among them. Every tick has one
 * `observe`, then any queries, then at most one `start` a slot in rising order, then one `act`.
 */
export interface SkillController {
  /** Takes in the tick, and ends the skills that are done or have failed. */
  observe(observations: readonly Observations[]): void;
  /** Whether the agent is to choose now. Until it has started a skill, it is asked at every tick. */
  hasChoice(slot: number): boolean;
  /** A byte for each skill, from `at` on. An agent without a choice is allowed only id 0. It changes nothing. */
  writeMask(slot: number, masks: Uint8Array, at: number): void;
  /** What a network is given. Trainers also ask when an episode is cut off in mid-skill. It changes nothing. */
  writeFeatures(slot: number, rows: Float32Array, at: number): void;
  /** Takes a checked skill. Any but id 0 interrupts a running one. One that cannot begin fails, and throws nothing. */
  start(slot: number, skill: Action): void;
  /** The plain action of each agent. The list is valid until the next call. */
  act(): ArrayLike<Action>;
  /** What each agent's skill is. */
  notes(): readonly PolicyNote[];
}

/** A game's shape as it looks to someone who chooses skills. */
export function skillShape({ names }: Pick<Skills, "names">, shape: Shape): Shape {
  return { ...shape, actions: names, plainActions: shape.actions, allowsUnknownActions: false };
}
