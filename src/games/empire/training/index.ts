import type { Training } from "../../../core/training.js";
import type { EmpireConfig } from "../config.js";
import type { Fitness } from "../fitness.js";
import { curriculum, exams } from "./ladder.js";
import { SUMMARY } from "./summary.js";

export const TRAINING: Training<EmpireConfig> = {
  algorithm: "neat",
  encodings: [SUMMARY],
  objectives: ["territory", "progression", "survival", "total"] satisfies (keyof Fitness)[],
  baselines: ["random", "easy", "medium", "hard"],
  settings: { neat: { objectives: ["score", "territory", "progression", "survival"] } },
  curriculum,
  exams,
};
