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
        samples: 8000,
        minibatch: 800,
        epochs: 3,
        discount: 0.995,
        lambda: 0.96,
        entropy: 0.025,
        halfLife: 300,
        patience: 30,
        review: 0.9,
        averaging: 0.97,
        temperature: 0.5,
        validateEvery: 50,
      },
    },
    curriculum: skillStages,
  },
};
