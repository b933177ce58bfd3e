import { parameterCount, roundUp, Tile } from "../../networks/layers.js";
import { packFloats } from "../../networks/packed-floats.js";
import { POLICY_FORMAT, POLICY_VERSION, type TrainedPolicy } from "../../networks/trained-policy.js";
import { drawFloats } from "./plain-network.js";

type Label = Pick<TrainedPolicy, "encoding" | "inputs" | "actions" | "cues"> & Partial<TrainedPolicy>;

/** A policy with random parameters, its padding included. */
export function layeredPolicy(
  label: Label,
  hidden: readonly number[],
): { policy: TrainedPolicy; parameters: Float32Array } {
  const sizes = [label.inputs, ...hidden, label.actions + label.cues].map((size) => roundUp(size, Tile.Columns));
  const parameters = drawFloats(parameterCount(sizes), 1, 0.5);
  const network = { kind: "layers" as const, sizes, parameters: packFloats(parameters) };
  return {
    policy: { format: POLICY_FORMAT, version: POLICY_VERSION, game: "any", temperature: 1, network, ...label },
    parameters,
  };
}
