import type { Algorithm } from "../algorithm.js";
import { SETTINGS, type Settings, unusedSettings } from "./settings.js";
import { STATE, type State } from "./state.js";
import { NeatTrainer } from "./trainer.js";
import { type Trial, type TrialResult, trialPlayer } from "./trial.js";

/** Evolves the weights and the structure of networks (Stanley and Miikkulainen, 2002), ranked by NSGA-II. */
export const NEAT: Algorithm<Settings, State, Trial, TrialResult> = {
  name: "neat",
  round: "generation",
  canImitate: false,
  ignoresRewards: true,
  unusedSettings,
  settings: SETTINGS,
  state: STATE,
  validateEvery: (settings) => settings.validateEvery,
  createTrainer: (experiment, settings, pool, state) => new NeatTrainer(experiment, settings, pool, state),
  createWorker: trialPlayer,
};
