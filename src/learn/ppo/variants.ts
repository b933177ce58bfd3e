import { isPlainObject, mergeConfig } from "../../core/config.js";
import { layeredConfig } from "../../core/config-layers.js";
import { InputError, within } from "../../core/errors.js";
import type { ConfigInput, Game, GameConfig, Side } from "../../core/game.js";
import { sidesOf, withAllAgents } from "../../core/sides.js";
import { rowSize } from "../../networks/encodings.js";
import type { Experiment } from "../algorithm.js";
import { stagesOf } from "../curriculum.js";
import { type Architecture, architectureOf } from "./architecture.js";
import type { Settings } from "./settings.js";

/** One of the configs that a stage's episodes draw from. */
export interface Variant {
  readonly config: GameConfig & ConfigInput;
  readonly agentCount: number;
  readonly sides: readonly Side[];
  readonly stepLimit: number;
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

/** For each stage of the curriculum, a config for each of the setting `variants`. They must all suit the network. */
export function variedStages(
  experiment: Experiment,
  { variants, horizon }: Settings,
  { encoding, layout }: Architecture,
): Variant[][] {
  const { game, opposition } = experiment;
  const stages = stagesOf(experiment, "ppo");
  // A taught run plays only the last stage, so the others need not suit its variants.
  const isSkipped = (stage: number): boolean => experiment.imitates === true && stage < stages.length - 1;
  return stages.map(({ config: base, stepLimit = horizon }, stage) =>
    (variants.length === 0 || isSkipped(stage) ? [{}] : variants).map((keys, index) =>
      within(variants.length === 0 ? "The curriculum" : `Number ${index + 1} of the setting "variants"`, () => {
        // Seats are filled last, since a variant may change how many there are.
        const varied = game.resolveConfig(
          mergeConfig(opposition ? experiment.config : base, withEffects(game, keys, experiment.config)),
        );
        const config = (opposition ? withAllAgents(game, varied) : varied) as Variant["config"];
        const sides = sidesOf(game, config);
        if (opposition && sides.length < 2)
          throw new InputError("It has only one side, so there is no seat for a rival.");
        const shape = game.shape(config);
        const fits = shape.agentCount > 0 && rowSize(encoding.layout(config, shape)) === rowSize(layout);
        if (fits) return { config, agentCount: shape.agentCount, sides, stepLimit: Math.min(stepLimit, horizon) };
        throw new InputError("It has no agents, or gives the network other inputs than the run's config does.");
      }),
    ),
  );
}

export function lastVariants(experiment: Experiment, settings: Settings): GameConfig[] {
  const stages = variedStages(experiment, settings, architectureOf(experiment, settings));
  return stages[stages.length - 1].map(({ config }) => config);
}
