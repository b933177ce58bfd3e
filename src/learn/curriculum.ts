import { mergeConfig } from "../core/config.js";
import type { ConfigInput } from "../core/game.js";
import { withAllAgents } from "../core/sides.js";
import { type AlgorithmName, type Stage, trainingFor } from "../core/training.js";
import type { Experiment } from "./algorithm.js";
import { forEachScenario } from "./scenarios.js";

/** The stages of an experiment with one scenario, each with its whole config. Rivals take the place of a curriculum. */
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

/** A whole config on which the best policy is chosen. */
export interface Exam {
  /** The index of its scenario, and the keys that the game lays over that. */
  readonly scenario: number;
  readonly keys: ConfigInput;
  readonly config: ConfigInput;
}

export function examsOf(experiment: Experiment): Exam[] {
  const byScenario = forEachScenario(experiment, ({ game, config, opposition }) => {
    if (opposition !== undefined) return [{ keys: {}, config: { ...withAllAgents(game, config) } }];
    const exams = game.training?.exams?.(config) ?? [{}];
    return exams.map((keys) => ({ keys, config: mergeConfig(config, keys) as ConfigInput }));
  });
  return byScenario.flatMap((exams, scenario) => exams.map((exam) => ({ scenario, ...exam })));
}
