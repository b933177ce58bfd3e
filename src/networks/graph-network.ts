import { z } from "zod";
import { InputError } from "../core/errors.js";
import type { Network } from "./network.js";

export const MOST_NODES = 2000;
export const MOST_LINKS = 20_000;
/** With this limit on weights and biases, no sum can overflow. */
export const MOST_WEIGHT = 1000;

const WEIGHT = z.number().min(-MOST_WEIGHT).max(MOST_WEIGHT);
const INDEX = z.int().min(0);

/**
 * How a NEAT network is stored. Sources and outputs are numbered with the inputs first and then `nodes`, which are in
 * evaluation order. A node adds its weighted sources to its bias. Later nodes read that sum kept within -1 to 1, and an
 * output is the sum itself. That takes no transcendental function, so every machine gives the same bits.
 */
export const GRAPH = z.strictObject({
  kind: z.literal("graph"),
  nodes: z
    .array(z.strictObject({ bias: WEIGHT, links: z.array(z.tuple([INDEX, WEIGHT])).max(MOST_LINKS) }))
    .max(MOST_NODES)
    .refine((nodes) => linkCount(nodes) <= MOST_LINKS, `must have at most ${MOST_LINKS} links in all.`),
  outputs: z.array(INDEX).max(MOST_NODES),
});
export type GraphData = z.output<typeof GRAPH>;

function linkCount(nodes: readonly { readonly links: readonly unknown[] }[]): number {
  return nodes.reduce((count, { links }) => count + links.length, 0);
}

function checkGraph({ nodes, outputs }: GraphData, inputs: number, outputCount: number): void {
  const damaged = (fault: string): InputError => new InputError(`The network is damaged: ${fault}.`);
  if (outputs.length !== outputCount) throw damaged(`it has ${outputs.length} outputs, and needs ${outputCount}`);
  const stray = outputs.find((output) => output < inputs || output >= inputs + nodes.length);
  if (stray !== undefined) throw damaged(`its output ${stray} is none of its nodes`);
  for (const [place, { links }] of nodes.entries()) {
    const late = links.find(([source]) => source >= inputs + place);
    if (late !== undefined) throw damaged(`node ${inputs + place} reads ${late[0]}, which does not come before it`);
  }
}

class GraphNetwork implements Network {
  /** The inputs that some link reads. Only these are copied, since a graph often ignores most. */
  private readonly read: Int32Array;
  /** The inputs that are read, then the nodes. */
  private readonly values: Float64Array;
  // By node.
  private readonly biases: Float64Array;
  private readonly linkEnds: Int32Array;
  private readonly sums: Float64Array;
  // By link.
  private readonly sources: Int32Array;
  private readonly weights: Float64Array;
  // By output.
  private readonly outputNodes: Int32Array;
  private readonly outputs: Float32Array;

  constructor({ nodes, outputs }: GraphData, inputs: number) {
    const links = nodes.flatMap((node) => node.links);
    const read = [...new Set(links.map(([source]) => source).filter((source) => source < inputs))];
    const places = new Map(read.map((input, place) => [input, place]));
    let end = 0;
    this.read = new Int32Array(read);
    this.values = new Float64Array(read.length + nodes.length);
    this.biases = new Float64Array(nodes.map(({ bias }) => bias));
    this.linkEnds = new Int32Array(nodes.map((node) => (end += node.links.length)));
    this.sums = new Float64Array(nodes.length);
    this.sources = new Int32Array(links.map(([source]) => places.get(source) ?? source - inputs + read.length));
    this.weights = new Float64Array(links.map(([, weight]) => weight));
    this.outputNodes = new Int32Array(outputs.map((output) => output - inputs));
    this.outputs = new Float32Array(outputs.length);
  }

  run(rows: Float32Array, at: number): Float32Array {
    const { read, values, biases, linkEnds, sums, sources, weights, outputNodes, outputs } = this;
    for (let place = 0; place < read.length; place++) values[place] = rows[at + read[place]];
    for (let node = 0, link = 0; node < biases.length; node++) {
      let sum = biases[node];
      for (const end = linkEnds[node]; link < end; link++) sum += values[sources[link]] * weights[link];
      sums[node] = sum;
      values[read.length + node] = Math.max(-1, Math.min(1, sum));
    }
    for (let output = 0; output < outputs.length; output++) outputs[output] = sums[outputNodes[output]];
    return outputs;
  }
}

/** Flattens a graph that has passed `GRAPH`. Refuses one that has a cycle or does not fit these counts. */
export function compileGraph(data: GraphData, inputs: number, outputs: number): Network {
  checkGraph(data, inputs, outputs);
  return new GraphNetwork(data, inputs);
}
