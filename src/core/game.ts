import type { z } from "zod";
import type { EventReader } from "./events.js";
import type { AimedAction, ConfigInput, GameConfig, Observations, Shape } from "./game-data.js";
import type { Breakdowns, GaugeChart, Readings } from "./gauges.js";
import type { Hasher } from "./hash.js";
import type { ObservationLayout } from "./observation-layout.js";
import type { Picture } from "./picture.js";
import type { PolicyDefinition } from "./policy.js";
import type { Skills } from "./skills.js";
import type { GameText } from "./text.js";
import type { Training } from "./training.js";

export type * from "./game-data.js";

/** The contract between a game and everything else. Batches, replays and commands are written against it alone. */
export interface Game<Config extends GameConfig = GameConfig> {
  /** What users type: lower case, one word. */
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  /** Goes up when one config, map, seed and action sequence would give another hash than before. */
  readonly rulesVersion: number;
  /** Every key, with its description, range and default. */
  readonly schema: z.ZodType<Config>;
  /** Named configs, the default first. Each holds only the keys that a user would give to choose it. */
  readonly presets: Readonly<Record<string, ConfigInput>>;
  /**
   * Each default that has been corrected since the first release, as a config of that one key with its first value.
   * Snapshots hold no config, so they need these to play on as they did. It takes `Simulation.reconfigure`.
   */
  readonly formerDefaults?: readonly ConfigInput[];
  readonly policies: readonly PolicyDefinition<Config>[];
  /** The policy that plays unless another is named: the strongest hand-written one. */
  readonly defaultPolicy: string;
  /** The built-in policies that fix a league's scale, weakest first. Without it, they are `random` and the default. */
  readonly anchors?: readonly LeagueAnchor[];
  /** Benchmarks draw random action ids below this. */
  readonly benchActionCount: number;
  /** @deprecated Give `sides` and `allAgents`. This makes each agent a side of its own. */
  readonly rivalry?: { allAgents(config: Config): ConfigInput };
  /** How to chart `Simulation.gauges`. The first chart is of territory. */
  readonly charts?: readonly GaugeChart[];
  readonly training?: Training<Config>;
  /** @internal */
  readonly skills?: Skills<Config>;
  /** The game in words. Without it, a player in text gets a plain one. */
  readonly text?: GameText<Config>;

  /** Checks what a user gave and fills in the rest, or throws InputError. A resolved config resolves to itself. */
  resolveConfig(input: unknown): Config;
  /** The keys that change nothing in this config, so that commands can warn a user who gave one. */
  unusedKeys?(config: Config, usage: ConfigUsage): UnusedKeys;
  shape(config: Config): Shape;
  /** What lies where in an observation, by name. Policies that are programs are sent it. */
  layout?(config: Config): ObservationLayout;
  /** Which agents score together, in the order of their first agents. Without it, all agents are one team. */
  sides?(config: Config): readonly Side[];
  /** The same config with an agent in every seat, for a game that fills seats with players of its own. */
  allAgents?(config: Config): ConfigInput;
  /** @internal Which entry of a list in the stats is an agent's own. The default is its number. */
  statsIndex?(config: Config, agent: number): number;
  /** Allocates `count` simulations and their outputs. Each must be reset before it is used. */
  createArena(config: Config, count: number): Arena;
  /** @internal Follows a simulation from its present tick, to say what happens in each later one. It changes nothing. */
  readEvents?(simulation: Simulation): EventReader;
  /** A few lines that tell a person how an episode went, from its stats. */
  summarise(stats: Stats): readonly SummaryLine[];
}

export interface LeagueAnchor {
  readonly policy: string;
  /** In a game of matches, its fixed rating on the Elo scale. Without it, a league rates it as it does an entrant. */
  readonly rating?: number;
}

/** How a command uses a config. */
export interface ConfigUsage {
  /** The user's own keys, in the schema's spelling. */
  readonly given: ConfigInput;
  /** The names of the built-in policies that may play. */
  readonly policies: readonly string[];
  /** Whether it trains by a method that reads no reward. */
  readonly ignoresRewards: boolean;
}

/** By the dotted name of a key or group: why it has no effect, in words that follow "since", or false if it has one. */
export type UnusedKeys = Readonly<Record<string, string | false>>;

/** Agents that win or lose together. `Simulation.score` is the same for them all. */
export interface Side {
  /** As it reads within a sentence, such as "the team" or "Red". */
  readonly name: string;
  /** At least one, rising. */
  readonly agents: readonly number[];
}

/** Simulations that write side by side into one set of outputs: simulation by simulation, then agent by agent. */
export interface Arena {
  readonly simulations: readonly Simulation[];
  readonly observations: Observations;
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  /**
   * A faster way to `step` and `observe` every simulation. It may return false only if none is then over or at
   * `stepLimit`, and every agent is still playing.
   */
  stepAll?(orders: Orders, stepLimit: number): boolean;
}

/** The checked actions of one step for a whole arena, agent by agent. */
export interface Orders {
  readonly ids: Int32Array;
  /** What `Simulation.checkTarget` returned for each aimed action, and undefined for the others. */
  readonly targets: readonly (AimedAction | undefined)[];
}

export interface Stats {
  readonly [name: string]: StatValue;
}
export type StatValue = number | string | boolean | null | Stats | readonly StatValue[];

/** The keys and list indices that lead to one of the stats. */
export type StatPath = readonly (string | number)[];

export type SummaryLine = readonly [label: string, text: string];

export interface RenderOptions {
  /** Draw for a terminal, with ANSI colours. Otherwise the text is plain. */
  readonly colour?: boolean;
  /** The room that there is, in characters. */
  readonly columns?: number;
  readonly rows?: number;
}

/** One running game. The runtime checks all input first, so only `checkTarget` may throw. */
export interface Simulation {
  /** All that decides the future, random numbers included. A snapshot is a copy of it; the rest is cache. */
  readonly state: Int32Array;
  /** Steps taken since the reset. */
  readonly tick: number;
  /** Whether the rules have ended the episode. */
  readonly over: boolean;

  /** Starts an episode that depends on nothing but the config and the seed. */
  reset(seed: number): void;
  /** Plays one tick with the orders from index `first` on, and writes the rewards. Allocates nothing. */
  step(orders: Orders, first: number): void;
  /** Writes observations and masks for the present state, which it leaves as it is. Allocates nothing. */
  observe(): void;
  /** @internal The same for one agent alone. */
  observeAgent?(agent: number): void;
  /** Rebuilds the caches after `state` was overwritten with a snapshot. */
  refresh(): void;
  /** Plays on under a config that differs from its own only in the keys of `Game.formerDefaults`. */
  reconfigure?(config: GameConfig): void;
  /** Returns an aimed action in its standard form, or throws InputError. Absent in games without targets. */
  checkTarget?(action: AimedAction): AimedAction;

  /** Adds the state to a hash, in a way that depends neither on the observation format nor on the map's source. */
  digest(hasher: Hasher): void;
  /** False once an agent is out of a game that goes on without it. */
  isPlaying(agent: number): boolean;
  /** From 0 to 1; final once the episode is over. */
  score(agent: number): number;
  stats(): Stats;
  /** @internal A faster way to read one of the stats again and again, if there is one. */
  statReader?(path: StatPath): (() => StatValue) | undefined;
  /** What evolution may maximise for an agent, by the names of `Training.objectives`. */
  objectives?(agent: number): Readonly<Record<string, number>>;
  /** Every gauge of `Game.charts` in the present state, from the side of an agent. */
  gauges?(agent: number): Readings;
  /** Where the means of an agent's side have gone so far, given how often it chose each action id. */
  breakdowns?(agent: number, chosen: readonly number[]): Breakdowns;
  render(options: RenderOptions): string;
  /** The board as pixels, of one size for a config. */
  picture?(): Picture;
  /** What the rules say can never happen, and yet is true of the state. It is empty unless there is a bug. */
  violations(): string[];
  /** The starting map. With it as `config.map`, the same seed and actions give the same episode. */
  mapText(): string;
}
