import { z } from "zod";
import { isPlainObject, parseInput, unwrap, whole } from "../../core/config.js";
import { mergeLayers } from "../../core/config-layers.js";
import { InputError, quote } from "../../core/errors.js";
import type { Game, GameConfig } from "../../core/game.js";
import type { Control } from "../../core/skills.js";
import type { AlgorithmName } from "../../core/training.js";
import { findGame } from "../../games/registry.js";
import { SKILLS_ENCODING } from "../../networks/encodings.js";
import type { Algorithm, Experiment } from "../algorithm.js";
import { CONTROL_SETTINGS, trainingFor } from "../control.js";

const DEFAULT_MINUTES = 2.8;
const DEFAULT_VALIDATION_SEEDS = 100;
const MOST_VALIDATION_SEEDS = 10_000;

/** All that decides what a run learns, as JSON data. Its length and its threads are no part of it. */
export interface RunPlan {
  readonly game: string;
  readonly algorithm: AlgorithmName;
  readonly seed: number;
  /** The spec of the teacher. */
  readonly imitate: string | null;
  readonly validationSeeds: number;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly config: GameConfig;
}

/** The part of a plan that `--tune` sets. */
export type Tuning = Pick<RunPlan, "settings" | "validationSeeds">;

export function experimentOf({ game, config, seed, imitate, settings }: RunPlan): Experiment {
  return { game: findGame(game), config, seed, control: settings.control as Control, imitates: imitate !== null };
}

export function defaultAlgorithm({ training }: Game): AlgorithmName {
  return training?.algorithm ?? "ppo";
}

export function defaultMinutes({ training }: Game): number {
  return training?.minutes ?? DEFAULT_MINUTES;
}

function runKeys({ training }: Pick<Game, "training">): { validationSeeds: z.ZodDefault<z.ZodInt> } {
  const seeds = training?.validationSeeds ?? DEFAULT_VALIDATION_SEEDS;
  const about = "The episodes of each exam on which the best policy is chosen.";
  return { validationSeeds: whole(1, MOST_VALIDATION_SEEDS, seeds, about) };
}

/** Every key that can be tuned: the algorithm's and the run's own. */
export function tuningSchema(game: Pick<Game, "training">, algorithm: Algorithm): z.ZodType {
  const settings = unwrap(algorithm.settings);
  return z.strictObject({ ...(settings instanceof z.ZodObject && settings.shape), ...runKeys(game) });
}

/** The top-level keys of a schema. */
export function keysOf(schema: z.ZodType): string[] {
  const inner = unwrap(schema);
  return inner instanceof z.ZodObject ? Object.keys(inner.shape) : [];
}

/** A named encoding decides the control, unless that is named too. */
function controlIn({ control, encoding }: Record<string, unknown>): unknown {
  if (control !== undefined || !encoding) return control;
  return encoding === SKILLS_ENCODING ? "skills" : "actions";
}

/** The defaults, then the game's own settings for the control, then each of `layers`. */
export function resolveTuning(
  game: Pick<Game, "training">,
  algorithm: Algorithm,
  layers: readonly unknown[] = [],
  defaultControl = game.training?.control,
): Tuning {
  const merged = (all: readonly unknown[]): Record<string, unknown> =>
    mergeLayers(
      "training",
      tuningSchema(game, algorithm),
      all.map((keys) => ({ keys })),
    );
  const given = { control: controlIn(merged(layers)) ?? defaultControl };
  const { control } = parseInput("training", z.object({ control: CONTROL_SETTINGS.control }), given);
  const training = trainingFor(game, control);
  const { validationSeeds, ...settings } = merged([training?.settings?.[algorithm.name], ...layers, { control }]);
  return {
    ...parseInput("training", z.strictObject(runKeys({ training })), { validationSeeds }),
    settings: parseInput("training", algorithm.settings, settings) as Tuning["settings"],
  };
}

/** A tuning as one layer of keys. */
export function tunedKeys({ settings, validationSeeds }: Tuning): Record<string, unknown> {
  return { ...settings, validationSeeds };
}

/** Refuses a plan that no run could follow. */
export function checkPlan(game: Game, algorithm: Algorithm, { imitate, config, settings }: RunPlan): void {
  if (imitate !== null && !algorithm.canImitate) {
    throw new InputError(`The algorithm ${algorithm.name} cannot imitate. Leave out --imitate, or add --algo ppo.`);
  }
  if (imitate !== null && settings.control === "skills") {
    throw new InputError(
      "A teacher shows plain actions, not skills. Leave out --imitate, or add --tune control=actions.",
    );
  }
  if (game.shape(config).agentCount === 0) {
    throw new InputError('The config has no agents, so there is nobody to train. Raise the config key "agents".');
  }
}

function valueWords(value: unknown): string {
  if (value === null || value === undefined) return "none";
  return Array.isArray(value) ? `[${value.map(quote).join(", ")}]` : quote(value);
}

/** The first key at which two plans differ, such as `seed is 1, not 2`. */
export function firstDifference(is: unknown, isNot: unknown, path: readonly string[] = []): string | undefined {
  if (isPlainObject(is) && isPlainObject(isNot)) {
    const keys = [...new Set([...Object.keys(is), ...Object.keys(isNot)])];
    return keys.map((key) => firstDifference(is[key], isNot[key], [...path, key])).find(Boolean);
  }
  if (JSON.stringify(is) === JSON.stringify(isNot)) return undefined;
  const [first, second] = [is, isNot].map(valueWords);
  return `${path.join(".")} is ${first === second ? "different" : `${first}, not ${second}`}`;
}
