import { z } from "zod";
import { parseInput } from "../core/config.js";
import type { ConfigLayers } from "../core/config-layers.js";
import { InputError } from "../core/errors.js";
import type { Game, RenderOptions } from "../core/game.js";
import { LIMITS } from "../core/limits.js";
import { CONTROLS, type Control } from "../core/skills.js";
import type { Encoding } from "../core/training.js";
import { controlFor } from "../networks/encoded-rows.js";
import { findEncoding, RAW_ENCODING } from "../networks/encodings.js";

/** Keys to lay over the env's config for one episode, among which `stage` may name a stage. */
export type EpisodeConfig = ConfigLayers;

/** An episode with seed `s` plays entry `s % length` of a list. A function is called as each episode starts. */
export type EpisodeConfigs = readonly EpisodeConfig[] | ((env: number, seed: number) => EpisodeConfig | undefined);

export interface EnvOptions {
  /** Cuts an episode off after this many steps. That truncates it; the game's own limit terminates it. */
  readonly stepLimit?: number;
  /** With "skills", a step takes skills, and plays ticks until an agent has a choice. The default is "actions". */
  readonly control?: Control;
  /** With skills, each tick's rewards count for this share of the last tick's in a step's sum. The default is 1. */
  readonly discount?: number;
  /** Gives the rows of this encoding in place of observations. */
  readonly encoding?: string;
  /** Plays this stage of the game's curriculum. */
  readonly stage?: string;
  /** Gives each episode a config of its own. */
  readonly configs?: EpisodeConfigs;
  /** By the name of a stat: what each rise of it by 1 adds to the reward. */
  readonly rewardTerms?: Readonly<Record<string, number>>;
}

/** For the episode that a reset starts, and no later one. */
export interface ResetOptions {
  /** In place of what the option `configs` would give. */
  readonly config?: ConfigLayers;
  /** In place of the env's stage, and of any that the episode's config names. Null is the game as it is. */
  readonly stage?: string | null;
}

export interface Settings extends Pick<EnvOptions, "stage" | "configs"> {
  readonly stepLimit: number;
  readonly control: Control;
  readonly discount: number;
  readonly encoding: Encoding | undefined;
  readonly rewardTerms: Readonly<Record<string, number>>;
}

const OPTIONS = z.strictObject({
  stepLimit: z.int().min(1).max(LIMITS.steps).default(LIMITS.steps),
  control: z.enum(CONTROLS).optional(),
  discount: z.number().min(0).max(1).optional(),
  encoding: z.string().optional(),
  stage: z.string().optional(),
  configs: z.custom<EpisodeConfigs>().optional(),
  rewardTerms: z.record(z.string(), z.number()).default({}),
});

const RESET_OPTIONS = z.strictObject({ config: z.custom<ConfigLayers>().optional(), stage: z.string().nullish() });

const ROOM = z.int().min(0).max(Number.MAX_SAFE_INTEGER).optional();
const RENDER_OPTIONS = z.strictObject({ colour: z.boolean().optional(), columns: ROOM, rows: ROOM });

export function checkOptions(game: Game, options: unknown): Settings {
  const given = parseInput("options", OPTIONS, options);
  const named = given.encoding === undefined ? undefined : findEncoding(game, given.encoding);
  const encoding = named?.name === RAW_ENCODING ? undefined : named;
  const control = controlFor(encoding, given.control) ?? "actions";
  if (given.discount !== undefined && control !== "skills") {
    throw new InputError(
      'The option "discount" has no effect, since a step is one tick. Leave it out, or use the control "skills".',
    );
  }
  return { ...given, control, discount: given.discount ?? 1, encoding };
}

export function checkResetOptions(options: unknown): ResetOptions {
  return options === undefined ? {} : parseInput("reset options", RESET_OPTIONS, options);
}

export function checkRenderOptions(options: unknown): RenderOptions {
  return parseInput("options", RENDER_OPTIONS, options);
}
