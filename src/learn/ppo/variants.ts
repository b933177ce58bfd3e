import { isPlainObject, mergeConfig } from "../../core/config.js";
import { layeredConfig } from "../../core/config-layers.js";
import { InputError, within } from "../../core/errors.js";
import type { ConfigInput, Game, GameConfig } from "../../core/game.js";
import { rowSize } from "../../networks/encodings.js";
import type { Experiment } from "../algorithm.js";
import { stagesOf } from "../curriculum.js";
import type { Architecture } from "./architecture.js";
import type { Settings } from "./settings.js";

/** One of the configs that a stage's episodes draw from. */
export interface Variant {
  readonly config: GameConfig & ConfigInput;
  readonly agentCount: number;
  readonly stepLimit: number;
}

function changedKeys(from: unknown, to: unknown): unknown {
  if (JSON.stringify(from) === JSON.stringify(to)) return undefined;
  if (!isPlainObject(from) || !isPlainObject(to)) return to;
  const changes = Object.entries(to).map(([key, value]) => [key, changedKeys(from[key], value)]);
  return Object.fromEntries(changes.filter(([, value]) => value !== undefined));
}

/** Some keys with the defaults that they change, as `clips.level` does. A run's config has all of those filled in. */
function withEffects(game: Game, keys: ConfigInput): unknown {
  const given = layeredConfig(game, [{ keys }]);
  return mergeConfig(changedKeys(game.resolveConfig({}), game.resolveConfig(given)) ?? {}, given);
}

/** For each stage of the curriculum, a config for each of the setting `variants`. They must all suit the network. */
export function variedStages(
  experiment: Experiment,
  { variants, horizon }: Settings,
  { encoding, layout }: Architecture,
): Variant[][] {
  const { game } = experiment;
  return stagesOf(experiment, "ppo").map(({ config: base, stepLimit = horizon }) =>
    (variants.length === 0 ? [{}] : variants).map((keys, index) =>
      within(variants.length === 0 ? "The curriculum" : `Number ${index + 1} of the setting "variants"`, () => {
        const config = game.resolveConfig(mergeConfig(base, withEffects(game, keys))) as Variant["config"];
        const shape = game.shape(config);
        const fits = shape.agentCount > 0 && rowSize(encoding.layout(config, shape)) === rowSize(layout);
        if (fits) return { config, agentCount: shape.agentCount, stepLimit: Math.min(stepLimit, horizon) };
        throw new InputError("It has no agents, or gives the network other inputs than the run's config does.");
      }),
    ),
  );
}
