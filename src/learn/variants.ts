// The configs that a run's episodes draw from: each of its scenarios, with each group of keys in the setting `variants`.
import { z } from "zod";
import { isPlainObject, mergeConfig } from "../core/config.js";
import { layeredConfig } from "../core/config-layers.js";
import { InputError, within } from "../core/errors.js";
import type { ConfigInput, Game, GameConfig, Side } from "../core/game.js";
import { mean } from "../core/lists.js";
import type { Random } from "../core/random.js";
import { sidesOf, withAllAgents } from "../core/sides.js";
import type { AlgorithmName, Encoding, Stage } from "../core/training.js";
import type { Experiment } from "./algorithm.js";
import { stagesOf } from "./curriculum.js";
import { forEachScenario } from "./scenarios.js";

const MOST_VARIANTS = 64;

export const VARIANT_SETTINGS = {
  variants: z
    .array(z.record(z.string(), z.json()))
    .max(MOST_VARIANTS)
    .default([])
    .describe("Groups of config keys. Each training episode draws one of them, and lays it over its config."),
};

/** One of the configs that a stage's episodes draw from. */
export interface Variant {
  /** Where it comes from, for messages. */
  readonly source: string;
  readonly config: GameConfig & ConfigInput;
  readonly agentCount: number;
  readonly sides: readonly Side[];
  readonly stepLimit?: number;
}

export interface VariedStage extends Pick<Stage, "name" | "passMark"> {
  /** They go through the scenarios first. A config takes time to check, so they are made when first asked for. */
  variants(): readonly Variant[];
}

function changedKeys(from: unknown, to: unknown): unknown {
  if (JSON.stringify(from) === JSON.stringify(to)) return undefined;
  if (!isPlainObject(from) || !isPlainObject(to)) return to;
  const changes = Object.entries(to).map(([key, value]) => [key, changedKeys(from[key], value)]);
  return Object.fromEntries(changes.filter(([, value]) => value !== undefined));
}

/** A config's own values for the keys that `given` has. */
function valuesFor(given: unknown, config: unknown): unknown {
  if (!isPlainObject(given) || !isPlainObject(config)) return config;
  return Object.fromEntries(Object.entries(given).map(([key, inner]) => [key, valuesFor(inner, config[key])]));
}

/** The defaults that follow from some keys, or the game's own if those keys cannot stand alone. */
function defaultsWith(game: Game, keys: unknown): GameConfig {
  try {
    return game.resolveConfig(keys);
  } catch (error) {
    if (error instanceof InputError) return game.resolveConfig({});
    throw error;
  }
}

/** Some keys with the defaults that they change, as `clips.level` does. A run's config has all of those filled in. */
function withEffects(game: Game, keys: ConfigInput, config: GameConfig): unknown {
  const given = layeredConfig(game, [{ keys }]);
  const resolved = game.resolveConfig(given);
  // They must also undo what followed from the run's own values, as its seats did from its size.
  const effects = [{}, valuesFor(given, config)].map((from) => changedKeys(defaultsWith(game, from), resolved) ?? {});
  return [...effects, given].reduce<unknown>(mergeConfig, {});
}

function variantOf(
  { game, config: own, opposition }: Experiment,
  stage: Stage,
  keys: ConfigInput,
): Omit<Variant, "source"> {
  // Seats are filled last, since a variant may change how many there are.
  const base = opposition ? own : stage.config;
  const varied = game.resolveConfig(
    Object.keys(keys).length > 0 ? mergeConfig(base, withEffects(game, keys, own)) : base,
  );
  const config = (opposition ? withAllAgents(game, varied) : varied) as Variant["config"];
  const sides = sidesOf(game, config);
  const { agentCount } = game.shape(config);
  if (agentCount === 0) throw new InputError('It has no agents, so there is nobody to train. Raise the key "agents".');
  if (opposition && sides.length < 2) throw new InputError("It has only one side, so there is no seat for a rival.");
  return { config, agentCount, sides, stepLimit: stage.stepLimit };
}

/** Each scenario climbs its own curriculum, in step with the others. One with fewer stages stays at its last. */
export function variedStages(
  experiment: Experiment,
  algorithm: AlgorithmName,
  variants: readonly ConfigInput[],
): VariedStage[] {
  const ladders = forEachScenario(experiment, (alone, name) => ({ alone, name, stages: stagesOf(alone, algorithm) }));
  const longest = ladders.reduce((best, ladder) => (ladder.stages.length > best.stages.length ? ladder : best));
  const variantsAt = (stage: number): Variant[] =>
    (variants.length > 0 ? variants : [{}]).flatMap((keys, index) =>
      ladders.map(({ alone, name, stages }) => {
        const setting = variants.length > 0 && `Number ${index + 1} of the setting "variants"`;
        const source = [setting, name].filter(Boolean).join(" with ") || "The curriculum";
        return { source, ...within(source, () => variantOf(alone, stages[Math.min(stage, stages.length - 1)], keys)) };
      }),
    );
  return longest.stages.map(({ name }, stage) => {
    let made: Variant[] | undefined;
    const passMark = mean(ladders.flatMap(({ stages }) => stages[stage]?.passMark ?? []));
    return { name, passMark, variants: () => (made ??= variantsAt(stage)) };
  });
}

/** A run with a single variant spends no chance on it. */
export function drawVariant(variants: readonly Variant[], random: Random): number {
  return variants.length > 1 ? random.below(variants.length) : 0;
}

/** Refuses a variant that the network of the experiment's own config could not play. */
export function checkVariants(experiment: Experiment, encoding: Encoding, stages: readonly VariedStage[]): void {
  const { game, scenarios } = experiment;
  const needsOf = (config: GameConfig): Record<string, number> => {
    const { inputs, actions, cues } = encoding.layout(config, game.shape(config));
    return { inputs: inputs.length, actions, cues: cues.length };
  };
  const own = needsOf(experiment.config);
  for (const { source, config } of stages.flatMap((stage) => stage.variants())) {
    within(source, () => {
      const needs = needsOf(config);
      const what = Object.keys(own).find((name) => needs[name] !== own[name]);
      if (what === undefined) return;
      throw new InputError(
        `It needs a network with ${needs[what]} ${what}, and ${scenarios?.[0].name ?? "the run's config"} needs ${own[what]}. One network plays them all, so give them the same observation and actions, or train on them in separate runs.`,
      );
    });
  }
}
