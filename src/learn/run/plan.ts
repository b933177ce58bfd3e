import { z } from "zod";
import { isPlainObject, parseInput, unwrap, whole } from "../../core/config.js";
import { mergeLayers } from "../../core/config-layers.js";
import { InputError, quote } from "../../core/errors.js";
import type { ConfigInput, Game, GameConfig } from "../../core/game.js";
import { agentsOf, relationsIn, sidesOf } from "../../core/sides.js";
import type { Control } from "../../core/skills.js";
import type { AlgorithmName } from "../../core/training.js";
import { trainingFor } from "../../core/training.js";
import { findGame } from "../../games/registry.js";
import { SKILLS_ENCODING } from "../../networks/encodings.js";
import type { Algorithm, Experiment, Scenario } from "../algorithm.js";
import { CONTROL_SETTINGS } from "../control.js";
import { MOST_OPPONENTS, type OpponentSettings, type Opposition } from "../opponents/settings.js";
import { type VariedStage, variedStages } from "../variants.js";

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
  /** Present only in a run that plays against rivals. */
  readonly selfPlay?: boolean;
  readonly opponents?: readonly string[];
  readonly validationSeeds: number;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly config: GameConfig;
  /** Present only in a run with several maps or configs. `config` is the first one's. */
  readonly scenarios?: readonly Scenario[];
}

/** The part of a plan that `--tune` sets. */
export type Tuning = Pick<RunPlan, "settings" | "validationSeeds">;

export function oppositionOf({ selfPlay = false, opponents = [] }: Partial<Opposition>): Opposition | undefined {
  return selfPlay || opponents.length > 0 ? { selfPlay, opponents } : undefined;
}

/** Past selves grow stronger, so scores against them cannot be compared from one validation to the next. */
export function isChosenByRating({ selfPlay = false, opponents = [] }: Partial<Opposition>): boolean {
  return selfPlay && opponents.length === 0;
}

export function opponentSettingsOf({ settings }: Pick<RunPlan, "settings">): OpponentSettings {
  return settings as OpponentSettings;
}

export function experimentOf(plan: RunPlan): Experiment {
  const { game, config, scenarios, seed, imitate, settings } = plan;
  const control = settings.control as Control;
  return {
    game: findGame(game),
    config,
    scenarios,
    seed,
    control,
    imitates: imitate !== null,
    opposition: oppositionOf(plan),
  };
}

export function stagesIn(plan: RunPlan): VariedStage[] {
  return variedStages(experimentOf(plan), plan.algorithm, plan.settings.variants as ConfigInput[]);
}

/** The configs of a run's last stage, in which it meets its teacher and its rivals. */
export function lastConfigsOf(plan: RunPlan): GameConfig[] {
  const [last] = stagesIn(plan).slice(-1);
  return last.variants().map(({ config }) => config);
}

/** A spec of the plan, as it is read for a team of some size. */
export interface Role {
  readonly spec: string;
  readonly size: number;
  readonly isTeacher: boolean;
}

/** The agents that a teacher or an opponent may have to play, in each config. */
export function placesOf(plan: RunPlan): { config: GameConfig; agents: readonly number[] }[] {
  const { game, opposition } = experimentOf(plan);
  return lastConfigsOf(plan).flatMap((config) =>
    opposition
      ? sidesOf(game, config).map(({ agents }) => ({ config, agents }))
      : { config, agents: agentsOf(game.shape(config).agentCount) },
  );
}

/** All that a run's workers must load. */
export function rolesOf(plan: RunPlan): Role[] {
  const { imitate, opponents = [] } = plan;
  if (imitate === null && opponents.length === 0) return [];
  const sizes = [...new Set(placesOf(plan).map(({ agents }) => agents.length))];
  const rolesFor = (spec: string, isTeacher: boolean): Role[] => sizes.map((size) => ({ spec, size, isTeacher }));
  return [...(imitate === null ? [] : rolesFor(imitate, true)), ...opponents.flatMap((spec) => rolesFor(spec, false))];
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

/** The defaults, then the game's own settings for the control and for a teacher, then each of `layers`. */
export function resolveTuning(
  game: Pick<Game, "training" | "skills">,
  algorithm: Algorithm,
  layers: readonly unknown[] = [],
  { imitates = false, hasRivals = false } = {},
): Tuning {
  const merged = (all: readonly unknown[]): Record<string, unknown> =>
    mergeLayers(
      "training",
      tuningSchema(game, algorithm),
      all.map((keys) => ({ keys })),
    );
  // Any teacher can show plain actions, and only the workers may load it to see whether it chooses skills.
  const defaultControl = imitates ? "actions" : hasRivals && game.skills ? "skills" : game.training?.control;
  const given = { control: controlIn(merged(layers)) ?? defaultControl };
  const { control } = parseInput("training", z.object({ control: CONTROL_SETTINGS.control }), given);
  const training = trainingFor(game, control);
  const taught = imitates && algorithm.canImitate && control === "actions" ? training?.byImitation : undefined;
  const own = [training?.settings?.[algorithm.name], taught];
  const { validationSeeds, ...settings } = merged([...own, ...layers, { control }]);
  return {
    ...parseInput("training", z.strictObject(runKeys({ training })), { validationSeeds }),
    settings: parseInput("training", algorithm.settings, settings) as Tuning["settings"],
  };
}

/** A tuning as one layer of keys. */
export function tunedKeys({ settings, validationSeeds }: Tuning): Record<string, unknown> {
  return { ...settings, validationSeeds };
}

function checkOpposition(game: Game, config: GameConfig, { selfPlay, opponents }: Opposition): void {
  if (!relationsIn(game, config).hasRivals) {
    throw new InputError(
      `${game.title} has only one side, so there is no seat for a rival. Leave out ${selfPlay ? "--self-play" : "--opponent"}.`,
    );
  }
  if (opponents.length > MOST_OPPONENTS) {
    throw new InputError(`--opponent: ${opponents.length} are over the limit of ${MOST_OPPONENTS}. Give fewer.`);
  }
  const repeated = opponents.find((spec, at) => opponents.indexOf(spec) < at);
  if (repeated !== undefined) throw new InputError(`--opponent: ${quote(repeated)} is given twice. Keep one.`);
}

/** Refuses a plan that no run could follow. */
export function checkPlan(game: Game, algorithm: Algorithm, plan: RunPlan): void {
  const { imitate, config } = plan;
  const opposition = oppositionOf(plan);
  if (opposition !== undefined) checkOpposition(game, config, opposition);
  if (imitate !== null && !algorithm.canImitate) {
    throw new InputError(`The algorithm ${algorithm.name} cannot imitate. Leave out --imitate, or add --algo ppo.`);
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
