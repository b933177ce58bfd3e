import type { Training } from "../../../core/training.js";
import type { CogsGuardConfig } from "../config.js";
import { COMPASS } from "./compass.js";

export const TRAINING: Training<CogsGuardConfig> = {
  algorithm: "ppo",
  encodings: [COMPASS],
  baselines: ["random", "smart", "marshal"],
};
