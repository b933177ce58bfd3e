import { InputError } from "../core/errors.js";
import type { ObservationSpec } from "../core/game.js";
import { BYTE_SCALE, RAW_ENCODING } from "../networks/encodings.js";
import { type LayerPlace, layerPlaces, parameterCount } from "../networks/layers.js";
import { unpackFloats } from "../networks/packed-floats.js";
import { PLANES_ENCODING } from "../networks/planes.js";
import { POLICY_FORMAT, TRAINED_POLICY, type TrainedPolicy } from "../networks/trained-policy.js";
import { type Constant, encodeModel, type Operation, readMetadata } from "./onnx-file.js";

/** All of a trained policy but its network. An exported model holds it as JSON in its metadata. */
export type PolicyLabel = Omit<TrainedPolicy, "network">;

const LABEL = TRAINED_POLICY.omit({ network: true });
const LOGITS = "logits";

/** Each method adds a value to the graph and returns its name. */
class GraphBuilder {
  readonly constants: Constant[] = [];
  readonly operations: Operation[] = [];

  constant(values: Constant["values"], shape = [values.length]): string {
    const name = `constant${this.constants.length}`;
    this.constants.push({ name, shape, values });
    return name;
  }

  apply(type: string, inputs: readonly string[], output = `${type.toLowerCase()}${this.operations.length}`): string {
    this.operations.push({ type, inputs, output });
    return output;
  }

  columns(matrix: string, start: number, end: number): string {
    const columnAxis = 1;
    return this.apply("Slice", [matrix, this.wholes(start), this.wholes(end), this.wholes(columnAxis)]);
  }

  /** Gives each agent's numbers another shape. */
  reshape(value: string, ...shape: number[]): string {
    return this.apply("Reshape", [value, this.wholes(-1, ...shape)]);
  }

  private wholes(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }
}

/** A layer's weights and biases, cut down to its first `rows` inputs and its outputs from `start` to `end`. */
function cutLayer(parameters: Float32Array, place: LayerPlace, rows: number, start: number, end: number) {
  const columns = end - start;
  const weights = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const rowAt = place.weights + row * place.outputs;
    weights.set(parameters.subarray(rowAt + start, rowAt + end), row * columns);
  }
  return { weights, biases: parameters.slice(place.biases + start, place.biases + end) };
}

/**
 * A layered network as an ONNX model, from the rows of its encoding to the logits, without padding or the critic.
 * `observationType` is that of the game's observations: the model itself scales those that are bytes, and planes.
 */
export function exportOnnx(policy: TrainedPolicy, observationType: ObservationSpec["type"]): Uint8Array {
  const { network, ...label } = policy;
  if (network.kind !== "layers") throw new Error("Only a layered network can be exported to ONNX.");
  const { inputs, actions, cues } = label;
  const parameters = unpackFloats(network.parameters, parameterCount(network.sizes));
  const places = layerPlaces(network.sizes);
  const graph = new GraphBuilder();
  const isRaw = label.encoding === RAW_ENCODING;
  const input = { name: isRaw ? "observations" : "rows", size: inputs + actions * cues };

  function dense(value: string, layer: number, start: number, end: number): string {
    const rows = layer === 0 ? inputs : places[layer].inputs;
    const { weights, biases } = cutLayer(parameters, places[layer], rows, start, end);
    return graph.apply("Gemm", [value, graph.constant(weights, [rows, end - start]), graph.constant(biases)]);
  }

  let hidden = cues === 0 ? input.name : graph.columns(input.name, 0, inputs);
  if (isRaw ? observationType === "uint8" : label.encoding === PLANES_ENCODING) {
    hidden = graph.apply("Mul", [hidden, graph.constant(Float32Array.of(BYTE_SCALE))]);
  }
  const last = places.length - 1;
  for (let layer = 0; layer < last; layer++) {
    hidden = graph.apply("Relu", [dense(hidden, layer, 0, places[layer].outputs)]);
  }
  let logits = dense(hidden, last, 0, actions);
  if (cues > 0) {
    const cueValues = graph.reshape(graph.columns(input.name, inputs, input.size), actions, cues);
    const cueWeights = graph.reshape(dense(hidden, last, actions, actions + cues), cues, 1);
    logits = graph.apply("Add", [logits, graph.reshape(graph.apply("MatMul", [cueValues, cueWeights]), actions)]);
  }
  graph.apply("Identity", [logits], LOGITS);

  return encodeModel({
    about: `A policy for ${label.game}. It takes ${isRaw ? "observations" : `rows of the encoding "${label.encoding}"`}.`,
    input,
    output: { name: LOGITS, size: actions },
    constants: graph.constants,
    operations: graph.operations,
    metadata: { [POLICY_FORMAT]: JSON.stringify(label) },
  });
}

/** The label of a model that `exportOnnx` wrote, and undefined for any other. */
export function readLabel(model: Uint8Array): PolicyLabel | undefined {
  const text = readMetadata(model).get(POLICY_FORMAT);
  if (text === undefined) return undefined;
  try {
    return LABEL.parse(JSON.parse(text));
  } catch (cause) {
    const advice = "It is damaged, or from a later version of Marchland.";
    throw new InputError(`The model's metadata "${POLICY_FORMAT}" cannot be read. ${advice}`, { cause });
  }
}
