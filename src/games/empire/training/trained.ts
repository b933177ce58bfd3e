import { TRAINED_POLICY, trainedPolicy } from "../../../networks/trained-policy.js";
import { SKILLS } from "../skills/index.js";
import { TRAINING } from "./index.js";
import stored from "./trained.json" with { type: "json" };

/** The `best.json` of a run, whose command is in docs/measurements.md. */
export const trained = trainedPolicy(
  { name: "empire", training: TRAINING, skills: SKILLS },
  "trained",
  "A small network that chooses skills. PPO trained it against its past selves, hard and the marshal's base strategy.",
  TRAINED_POLICY.parse(stored),
);
