import { mergeConfig } from "../core/config.js";
import type { ConfigInput } from "../core/game.js";
import type { AlgorithmName, Stage } from "../core/training.js";
import type { Course } from "./algorithm.js";

/** The stages of a course, each with its whole config. */
export function stagesOf({ game, config }: Course, algorithm: AlgorithmName): Stage[] {
  const stages = game.training?.curriculum?.(config, algorithm) ?? [{ name: "whole game", config: {}, passMark: 1 }];
  return stages.map((stage) => ({ ...stage, config: mergeConfig(config, stage.config) as ConfigInput }));
}

/** The whole configs on which a course's best policy is chosen. */
export function examsOf({ game, config }: Course): ConfigInput[] {
  return (game.training?.exams?.(config) ?? [{}]).map((keys) => mergeConfig(config, keys) as ConfigInput);
}
