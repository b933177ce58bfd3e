import { type ConfigLayer, layeredConfig } from "../core/config-layers.js";
import { InputError, within } from "../core/errors.js";
import type { ConfigInput, Game } from "../core/game.js";
import { parseSetting } from "../core/setting.js";
import { parseYaml, readConfigFile } from "../node/files/config-file.js";
import { readText, repeatedFile } from "../node/files/files.js";
import { type Purpose, warnOfUnusedKeys } from "./unused-keys.js";

/** The options of every command that builds a game. */
export interface ConfigOptions {
  readonly config?: string;
  readonly set?: readonly string[];
  readonly map?: string;
}

/** A layer for each `key=value` of an option that repeats. */
export function settingLayers(flag: string, settings: readonly string[] = []): ConfigLayer[] {
  return settings.map((setting) => ({ source: flag, keys: within(flag, () => parseSetting(setting, parseYaml)) }));
}

/** The options of a command that plays several maps and configs. */
export interface ScenarioOptions extends Omit<ConfigOptions, "map"> {
  readonly map?: readonly string[];
  readonly configs?: readonly string[];
}

/** One of the maps with one of the configs. Each file is undefined if its option is not given. */
export interface ScenarioLayers {
  readonly map?: ConfigLayer;
  readonly config?: ConfigLayer;
  /** `--config`, then its own config, then each `--set`, then its map. */
  readonly layers: readonly ConfigLayer[];
}

function configLayer(path: string): ConfigLayer {
  return { source: path, keys: readConfigFile(path) };
}

function mapLayer(path: string): ConfigLayer {
  return { source: path, keys: { map: readText(path) } };
}

function alternatives(
  what: string,
  paths: readonly string[] | undefined,
  read: (path: string) => ConfigLayer,
): (ConfigLayer | undefined)[] {
  const repeated = repeatedFile(paths ?? []);
  if (repeated !== undefined) throw new InputError(`${repeated}: This ${what} is given twice. Keep one.`);
  return paths?.map(read) ?? [undefined];
}

/** Every map with every config. Each file is read once, since it may be a pipe. */
export function readScenarios(options: ScenarioOptions): ScenarioLayers[] {
  const shared = options.config === undefined ? undefined : configLayer(options.config);
  const settings = settingLayers("--set", options.set);
  const configs = alternatives("config", options.configs, configLayer);
  return alternatives("map", options.map, mapLayer).flatMap((map) =>
    configs.map((config) => ({
      map,
      config,
      layers: [shared, config, ...settings, map].filter((layer) => layer !== undefined),
    })),
  );
}

export function readLayers({ config, set, map }: ConfigOptions): readonly ConfigLayer[] {
  return readScenarios({ config, set, map: map === undefined ? undefined : [map] })[0].layers;
}

/** The checked config that the options give. It warns of their keys that have no effect. */
export function loadConfig(game: Game, options: ConfigOptions, purpose: Purpose = {}): ConfigInput {
  const layers = readLayers(options);
  const config = layeredConfig(game, layers);
  warnOfUnusedKeys(game, layers, purpose);
  return config;
}
