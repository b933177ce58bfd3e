import type { Algorithm } from "../algorithm.js";
import { SETTINGS, type Settings, unusedSettings } from "./settings.js";
import { contradiction, PpoTrainer, STATE, type State } from "./trainer.js";
import { createWorker, type PpoJob, type PpoResult } from "./worker.js";

/** Proximal policy optimisation of one network that all agents share. */
export const PPO: Algorithm<Settings, State, PpoJob, PpoResult> = {
  name: "ppo",
  round: "update",
  canImitate: true,
  unusedSettings,
  settings: SETTINGS,
  state: STATE,
  validateEvery: ({ validateEvery }) => validateEvery,
  contradiction,
  createTrainer: (experiment, settings, pool, state) => new PpoTrainer(experiment, settings, pool, state),
  createWorker,
};
