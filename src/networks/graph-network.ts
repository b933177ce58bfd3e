import { z } from "zod";
import type { Network } from "./network.js";

export const GRAPH = z.strictObject({ kind: z.literal("graph") });
export type GraphData = z.output<typeof GRAPH>;

export function compileGraph(_data: GraphData, _inputs: number, _outputs: number): Network {
  throw new Error("To be written.");
}
