import type { Training } from "../../../core/training.js";
import type { EmpireConfig } from "../config/schema.js";
import type { Fitness } from "../stats/fitness.js";
import { curriculum, exams } from "./curriculum.js";
import { PLANES } from "./planes.js";
import { STATE } from "./state.js";
import { SUMMARY } from "./summary.js";

export const TRAINING: Training<EmpireConfig> = {
  algorithm: "neat",
  encodings: [SUMMARY, PLANES],
  state: () => STATE,
  objectives: ["territory", "progression", "survival", "total"] satisfies (keyof Fitness)[],
  baselines: ["random", "easy", "medium", "hard"],
  settings: {
    neat: { objectives: ["score", "territory", "progression", "survival"] },
    // The win comes hundreds of steps after the choices that earn it, so rewards must reach far back.
    ppo: { hidden: [32, 32], discount: 0.998, lambda: 0.98, learningRate: 0.004, minibatch: 1024 },
  },
  bySkills: {
    settings: {
      ppo: {
        hidden: [64, 48],
        critic: [64, 64],
        samples: 16_384,
        minibatch: 1024,
        discount: 0.999,
        lambda: 0.99,
        averaging: 0.9,
        // A validation plays every past self, and so costs as much as several updates.
        validateEvery: 40,
      },
    },
  },
  curriculum,
  exams,
};
