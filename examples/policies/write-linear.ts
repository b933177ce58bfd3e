// Writes linear.onnx, a one-layer Empire policy with fixed weights, not trained ones. Any framework's export will do as well.
//   npx tsx examples/policies/write-linear.ts
import { writeFileSync } from "node:fs";
import { make } from "marchland";
import { linearModel } from "./linear-model.js";

const BIASES: Record<string, number> = {
  upgrade_settlement: 9,
  research_next_tech: 8,
  build_granary: 7,
  spawn_settler: 6,
  build_barracks: 5,
  build_civic: 4,
  spawn_worker: 3,
  expand_territory: 2,
  collect_resources: 1,
  idle: 0,
};
const OWN_STRENGTH = 80;
const RIVAL_STRENGTH = 110;

const { actions, observation } = make("empire").shape;
const weights = Array.from({ length: observation.size }, () => actions.map(() => 0));
// It raises soldiers, before all else, as far as a rival's army is the stronger.
weights[RIVAL_STRENGTH][actions.indexOf("spawn_soldier")] = 200;
weights[OWN_STRENGTH][actions.indexOf("spawn_soldier")] = -200;
const biases = actions.map((name) => BIASES[name] ?? -1);
writeFileSync(new URL("linear.onnx", import.meta.url), linearModel(weights, biases));
