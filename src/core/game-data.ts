// The plain data that games, policies and trainers exchange. `game.ts` exports it with the rest of the contract.

/** Configs are plain JSON data. Every game has these keys. */
export interface GameConfig {
  /** The text of a map, or null to generate one from each seed. */
  readonly map: string | null;
  /** No episode is longer. */
  readonly maxSteps: number;
}

export type ConfigInput = Readonly<Record<string, unknown>>;

/** What is fixed once the config is. */
export interface Shape {
  readonly agentCount: number;
  /** The name of each action id. Id 0 does nothing and is always valid. */
  readonly actions: readonly string[];
  /** Where `actions` are skills: the names of the game's own actions. */
  readonly plainActions?: readonly string[];
  /** Where `observation` describes the rows of an encoding: its name. */
  readonly encoding?: string;
  /** Whether an id past the last is passed on to fail in the game, instead of being refused. */
  readonly allowsUnknownActions: boolean;
  readonly observation: ObservationSpec;
}

export interface ObservationSpec {
  readonly type: "uint8" | "float32";
  /** Entries for one agent. */
  readonly size: number;
  /** The least and the most that a float32 entry can be, if the game knows. */
  readonly range?: readonly [least: number, most: number];
  /** Consecutive parts that cover all the entries. */
  readonly parts: readonly ObservationPart[];
}

export interface ObservationPart {
  readonly name: string;
  readonly offset: number;
  /** Row-major dimensions. */
  readonly shape: readonly number[];
  readonly about: string;
  /** In the rows of an encoding: the name of each input, cue or plane. */
  readonly names?: readonly string[];
}

export type Observations = Uint8Array | Float32Array;

/** An action id, or an id with a target in games that take them, such as `{ action: 1, tile: [4, 2] }`. */
export type Action = number | AimedAction;

/** Plain JSON data, so that replays can hold it. */
export interface AimedAction {
  readonly action: number;
  readonly [target: string]: unknown;
}
