import type { Training } from "../../../core/training.js";
import type { CogsGuardConfig } from "../config/schema.js";
import { CENTRAL_STATE } from "./central-state.js";
import { COMPASS } from "./compass.js";
import { curriculum, skillStages } from "./curriculum.js";
import { PLANES } from "./planes.js";
import { stateOf } from "./state.js";

export const TRAINING: Training<CogsGuardConfig> = {
  algorithm: "ppo",
  encodings: [COMPASS, PLANES],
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
  // Most of the score comes from the teacher, and rewards must then take small steps, or they undo it.
  byImitation: {
    critic: [32, 32],
    samples: 24_000,
    minibatch: 500,
    shortEpisodes: [150, 250, 400],
    learningRate: 0.003,
    halfLife: 40,
    discount: 0.995,
    averaging: 0.97,
    temperature: 0.4,
    imitation: 250,
    fineTuning: 0.1,
  },
  curriculum,
  centralState: CENTRAL_STATE,
  state: stateOf,
  control: "skills",
  bySkills: {
    settings: {
      ppo: {
        critic: [64, 64],
        samples: 8000,
        minibatch: 800,
        epochs: 3,
        discount: 0.995,
        lambda: 0.94,
        entropy: 0.022,
        halfLife: 250,
        patience: 40,
        shortEpisodes: [150, 250, 400, 700],
        averaging: 0.97,
        temperature: 0.3,
        validateEvery: 50,
      },
    },
    curriculum: skillStages,
  },
};
