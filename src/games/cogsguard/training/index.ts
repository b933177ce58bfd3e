import type { Training } from "../../../core/training.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { CENTRAL_STATE } from "./central-state.js";
import { COMPASS } from "./compass.js";
import { curriculum, skillStages } from "./curriculum.js";

export const TRAINING: Training<CogsGuardConfig> = {
  algorithm: "ppo",
  encodings: [COMPASS],
  baselines: ["random", "smart", "marshal"],
  minutes: 5,
  validationSeeds: 20,
  settings: {
    ppo: {
      samples: 12_000,
      minibatch: 1000,
      entropy: 0.02,
      patience: 70,
      review: 0.3,
      imitation: 100,
      validateEvery: 50,
    },
  },
  curriculum,
  centralState: CENTRAL_STATE,
  control: "skills",
  bySkills: {
    settings: {
      ppo: {
        critic: [64, 64],
        samples: 16_000,
        minibatch: 1000,
        discount: 0.995,
        lambda: 0.97,
        learningRate: 0.002,
        averaging: 0.9,
        validateEvery: 25,
      },
    },
    curriculum: skillStages,
  },
};
