import { z } from "zod";
import { InputError } from "../core/errors.js";
import { Layers, parameterCount, Tile } from "./layers.js";
import type { Network } from "./network.js";
import { unpackFloats } from "./packed-floats.js";

export const MOST_LAYERS = 8;
export const MOST_PARAMETERS = 2_000_000;

/** How a PPO network is stored. Inputs past the encoding's are 0, and outputs past its own are not for playing. */
export const LAYERED = z.strictObject({
  kind: z.literal("layers"),
  sizes: z
    .array(z.int().min(1).multipleOf(Tile.Columns))
    .min(2)
    .max(MOST_LAYERS + 1)
    .refine((sizes) => parameterCount(sizes) <= MOST_PARAMETERS, `must give at most ${MOST_PARAMETERS} parameters.`),
  parameters: z.base64(),
});
export type LayeredData = z.output<typeof LAYERED>;

export function compileLayers({ sizes, parameters }: LayeredData, inputs: number, outputs: number): Network {
  const layers = new Layers(sizes);
  if (layers.inputSize < inputs || layers.outputSize < outputs) {
    throw new InputError("The network is damaged: its layers are too small for its inputs and outputs.");
  }
  layers.load(unpackFloats(parameters, parameterCount(sizes)));
  return {
    run(rows, at) {
      layers.setInputs(0, rows, at, inputs);
      layers.forward(1);
      return layers.outputs;
    },
  };
}
