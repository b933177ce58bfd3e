import { TRAINED_POLICY, trainedPolicy } from "../../../networks/trained-policy.js";
import { skills } from "../skills/index.js";
import { TRAINING } from "./index.js";
import stored from "./trained.json" with { type: "json" };

/** The last policy of two runs, whose commands are in docs/measurements.md. */
export const trained = trainedPolicy(
  { name: "cogsguard", training: TRAINING, skills },
  "trained",
  "A small network that chooses skills. PPO trained it from shaped rewards, without a teacher.",
  TRAINED_POLICY.parse(stored),
);
