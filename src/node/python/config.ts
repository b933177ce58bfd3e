import { type ConfigLayer, layeredConfig } from "../../core/config-layers.js";
import type { ConfigInput, Game } from "../../core/game.js";
import type { EnvOptions, EpisodeConfig, EpisodeConfigs } from "../../runtime/env-options.js";
import { readConfigFile } from "../files/config-file.js";
import { CALLER, pipeOn } from "./frames.js";

export type LayerRequest = { readonly keys: ConfigInput } | { readonly file: string };

/** Layers, or the keys with which a pickled env opens again. */
export type ConfigRequest = readonly LayerRequest[] | ConfigInput;

/** A list of episodes' configs, or true where Python has a function that gives them. */
export type ConfigsRequest = readonly (readonly LayerRequest[])[] | true | null;

/** Python raises its function's own exception in place of this. */
class CallbackError extends Error {
  override readonly name = "CallbackError";
}

function readLayer(layer: LayerRequest): ConfigLayer {
  return "file" in layer ? { source: layer.file, keys: readConfigFile(layer.file) } : layer;
}

export function requestedConfig(game: Game, request: ConfigRequest): ConfigInput {
  const layers: readonly LayerRequest[] = Array.isArray(request) ? request : [{ keys: request }];
  return layeredConfig(game, layers.map(readLayer));
}

export function episodeConfig(layers: readonly LayerRequest[]): EpisodeConfig {
  return layers.map((layer) => readLayer(layer).keys as ConfigInput);
}

export function withFilesRead(layers: readonly LayerRequest[]): LayerRequest[] {
  return layers.map((layer) => ({ keys: readLayer(layer).keys as ConfigInput }));
}

/** `first` is the number that Python has for this engine's first env. */
export function requestedConfigs(request: ConfigsRequest, first: number): EpisodeConfigs | undefined {
  if (request !== true) return request?.map(episodeConfig);
  return (env, seed) => {
    const answer = pipeOn(CALLER.descriptor).ask({ message: { call: "config", env: first + env, seed } });
    if (answer?.message) return episodeConfig(answer.message as LayerRequest[]);
    throw new CallbackError("The function that gives configs did not answer.");
  };
}

/** Python's None is an option that was left out. */
export function withoutNulls(options: Record<string, unknown>): EnvOptions {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
}
