import { mergeConfig, tidy } from "../core/config.js";
import { InputError, within } from "../core/errors.js";
import type { ConfigInput, Game } from "../core/game.js";
import { parseSetting } from "../core/setting.js";
import { parseYaml, readConfigFile } from "../node/config-file.js";
import { readText } from "../node/files.js";
import { make } from "../runtime/env.js";

/** The options of every command that builds a game. */
export interface ConfigOptions {
  readonly config?: string;
  readonly set?: readonly string[];
  readonly map?: string;
}

/** Config keys, and the file or option that gave them. */
interface Layer {
  readonly source: string;
  readonly keys: unknown;
}

function readLayers({ config, set = [], map }: ConfigOptions): Layer[] {
  return [
    ...(config === undefined ? [] : [{ source: config, keys: readConfigFile(config) }]),
    ...set.map((setting) => ({ source: "--set", keys: within("--set", () => parseSetting(setting, parseYaml)) })),
    ...(map === undefined ? [] : [{ source: map, keys: { map: readText(map) } }]),
  ];
}

function merge(layers: readonly Layer[]): ConfigInput {
  return layers.map(({ keys }) => keys).reduce(mergeConfig, {}) as ConfigInput;
}

function faultOf(game: Game, layers: readonly Layer[]): string | undefined {
  try {
    make(game, merge(layers));
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** The checked config that the options give: the file, then each `--set`, then `--map`. An error names its source. */
export function loadConfig(game: Game, options: ConfigOptions): ConfigInput {
  // Each layer takes the schema's spelling first, so that `max_steps` in one and `maxSteps` in another are one key.
  const layers = readLayers(options).map(({ source, keys }) => ({
    source,
    keys: within(source, () => tidy("config", game.schema, keys)),
  }));
  const fault = faultOf(game, layers);
  if (fault === undefined) return merge(layers);
  const culprit = layers.find((_, at) => at === layers.length - 1 || faultOf(game, layers.slice(0, at + 1)) === fault);
  throw new InputError(`${culprit?.source ?? game.name}: ${fault}`);
}
