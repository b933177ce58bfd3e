import type { ConfigInput, GameConfig, Observations, Shape } from "./game-data.js";
import type { Control, SkillController } from "./skills.js";

export type AlgorithmName = "neat" | "ppo";

/** What a game may tell trainers. Without it, they learn from its observations, rewards and scores as they are. */
export interface Training<Config extends GameConfig = GameConfig> {
  /** The one that `train` uses unless told otherwise. */
  readonly algorithm: AlgorithmName;
  /** New runs use the first. Stored networks name theirs, so an encoding is never changed or removed. */
  readonly encodings?: readonly Encoding<Config>[];
  /** The names of what `Simulation.objectives` gives. */
  readonly objectives?: readonly string[];
  /** The built-in policies that a report shows beside the learning curve. */
  readonly baselines: readonly string[];
  /** How long `train` takes unless told otherwise. The default is 2.8. */
  readonly minutes?: number;
  /** The episodes of each exam, unless tuned. The default is 100; long episodes with smooth scores need fewer. */
  readonly validationSeeds?: number;
  /** Each algorithm's settings, where this game does better without their defaults. */
  readonly settings?: Readonly<Partial<Record<AlgorithmName, ConfigInput>>>;
  /** What the networks of new runs choose, unless told otherwise. The default is "actions". */
  readonly control?: Control;
  /** What differs when they choose skills. */
  readonly bySkills?: Partial<Pick<Training<Config>, "baselines" | "validationSeeds" | "settings" | "curriculum">>;
  /** @internal The settings of PPO that differ when a teacher shows it plain actions. */
  readonly byImitation?: ConfigInput;
  /** @internal What a central critic is told besides an agent's own inputs. */
  readonly centralState?: CentralState;
  /** @internal What an env's `state()` gives. Without it, that is every agent's observation. */
  state?(config: Config): CentralState;
  /** The ladder toward playing a config well, easiest first. No stage may change the config's shape. */
  curriculum?(config: Config, algorithm: AlgorithmName): readonly Stage[];
  /** The configs on which the best policy is chosen, as keys to lay over the given one. */
  exams?(config: Config): readonly ConfigInput[];
}

/** What a game tells the trainers of networks with this control. */
export function trainingFor({ training }: { readonly training?: Training }, control?: Control): Training | undefined {
  return training !== undefined && control === "skills" ? { ...training, ...training.bySkills } : training;
}

/** Facts of the true state, which only training sees. Stored runs depend on their number and meaning. */
export interface CentralState {
  readonly inputs: readonly string[];
  /** They are the same for all agents. `simulation` is one of the game's own. */
  write(simulation: { readonly state: Int32Array }, to: Float32Array, at: number): void;
}

export interface Stage {
  readonly name: string;
  /** Keys to lay over the run's config. */
  readonly config: ConfigInput;
  /** Cuts episodes off after this many steps. */
  readonly stepLimit?: number;
  /** The training score at which the next stage begins. The last stage never ends. */
  readonly passMark: number;
}

/** Turns observations into the inputs of a network. It sees no more than a policy does. */
export interface Encoding<Config extends GameConfig = GameConfig> {
  readonly name: string;
  /** What the network chooses. The default is "actions". */
  readonly control?: Control;
  /** Whether a row depends on the present observation alone. Otherwise a restore shows it the episode again. */
  readonly isStateless?: boolean;
  /** @internal The config keys that give it the observations it reads. */
  readonly needs?: ConfigInput;
  /** Throws InputError if it cannot read this config's observations. */
  layout(config: Config, shape: Shape): Layout;
  /** Called once an episode, for one policy's agents. */
  create(config: Config, shape: Shape, agentCount: number, skills?: SkillController): Encoder;
}

/**
 * An agent's row holds its inputs, and then every cue for action 0, every cue for action 1, and so on.
 * A cue says something of one action, such as "this move leads toward the hub". A network reads the inputs alone, and
 * gives a bias for each action and then a weight for each cue. An action's logit is its bias plus its weighted cues.
 */
export interface Layout {
  readonly inputs: readonly string[];
  /** The network chooses among the action ids below this. */
  readonly actions: number;
  readonly cues: readonly string[];
  /** @internal Where the inputs are square planes, one after another: their names, and the length of a side. */
  readonly planes?: { readonly names: readonly string[]; readonly side: number };
}

export interface Encoder {
  /** Writes one whole row an agent. It may remember, so it must be given every tick, in order. */
  encode(observations: readonly Observations[], rows: Float32Array): void;
  /** @internal The same for planes, as bytes in which 255 stands for 1. Envs and ONNX models get these. */
  encodeBytes?(observations: readonly Observations[], rows: Uint8Array): void;
}
