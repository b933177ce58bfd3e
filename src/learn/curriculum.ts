import { mergeConfig } from "../core/config.js";
import type { ConfigInput } from "../core/game.js";
import { withAllAgents } from "../core/sides.js";
import { type AlgorithmName, type Stage, trainingFor } from "../core/training.js";
import type { Experiment } from "./algorithm.js";

/** The stages of an experiment, each with its whole config. Rivals take the place of a curriculum. */
export function stagesOf({ game, config, control, opposition }: Experiment, algorithm: AlgorithmName): Stage[] {
  if (opposition !== undefined) {
    const name = opposition.selfPlay ? "self-play" : "opponents";
    return [{ name, config: { ...withAllAgents(game, config) }, passMark: 1 }];
  }
  const stages = trainingFor(game, control)?.curriculum?.(config, algorithm) ?? [
    { name: "whole game", config: {}, passMark: 1 },
  ];
  return stages.map((stage) => ({ ...stage, config: mergeConfig(config, stage.config) as ConfigInput }));
}

/** The whole configs on which an experiment's best policy is chosen. */
export function validationConfigsOf({ game, config, opposition }: Experiment): ConfigInput[] {
  if (opposition !== undefined) return [{ ...withAllAgents(game, config) }];
  return (game.training?.exams?.(config) ?? [{}]).map((keys) => mergeConfig(config, keys) as ConfigInput);
}
