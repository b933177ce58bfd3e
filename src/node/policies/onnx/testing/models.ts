import protos from "onnx-proto";
import type { Policy, PolicySetup } from "../../../../core/policy.js";
import { Random, Stream } from "../../../../core/random.js";
import { make } from "../../../../index.js";
import { bindParams } from "../../../../runtime/policy-spec.js";
import { loadOnnxPolicy } from "../../onnx-policy.js";

type Node = protos.onnx.INodeProto;
type Graph = protos.onnx.IGraphProto;
type Tensor = protos.onnx.ITensorProto;
type Attribute = number | readonly number[] | { float: number } | { tensor: Tensor } | { graph: Graph };

const { ModelProto, AttributeProto, TensorProto } = protos.onnx;
export const { FLOAT, FLOAT16, DOUBLE, INT32, INT64, BOOL, BFLOAT16 } = TensorProto.DataType;

const EMPIRE = make("empire");
/** Empire's. */
export const SIZE = EMPIRE.shape.observation.size;
export const ACTIONS = EMPIRE.shape.actions.length;

/** Without a shape, it declares none. */
export function port(
  name: string,
  shape?: readonly (number | string)[],
  elemType = FLOAT,
): protos.onnx.IValueInfoProto {
  const dim = shape?.map((length) => (typeof length === "string" ? { dimParam: length } : { dimValue: length }));
  return { name, type: { tensorType: { elemType, shape: dim && { dim } } } };
}

function attributeOf([name, value]: [string, Attribute]): protos.onnx.IAttributeProto {
  const types = AttributeProto.AttributeType;
  if (typeof value === "number") return { name, type: types.INT, i: value };
  if ("float" in value) return { name, type: types.FLOAT, f: value.float };
  if ("tensor" in value) return { name, type: types.TENSOR, t: value.tensor };
  if ("graph" in value) return { name, type: types.GRAPH, g: { name, ...value.graph } };
  return { name, type: types.INTS, ints: [...value] };
}

/** A node from a line such as `sum = Add a b`, or `y = my.domain.Function x`. */
export function node(line: string, attributes: Record<string, Attribute> = {}): Node {
  const [outputs, call] = line.split(" = ");
  const [operator, ...input] = call.split(" ");
  const words = operator.split(".");
  const attribute = Object.entries(attributes).map(attributeOf);
  return { opType: words.pop(), domain: words.join("."), input, output: outputs.split(" "), attribute };
}

export function floats(name: string, dims: number[], values: readonly number[]): Tensor {
  return { name, dims, dataType: FLOAT, rawData: new Uint8Array(Float32Array.from(values).buffer) };
}

export function wholes(name: string, values: number[], dims = [values.length]): Tensor {
  return { name, dims, dataType: INT64, int64Data: values };
}

/** A matrix whose product with a row is that row's first entries, with zeros after them if it has too few. */
export function identity(name: string, rows: number, columns: number): Tensor {
  const values = Array.from({ length: rows * columns }, (_, at) => Number(Math.floor(at / columns) === at % columns));
  return floats(name, [rows, columns], values);
}

/** Whatever `graph` leaves out is that of a model whose logits are the first entries of its observations. */
export function model(graph: Graph = {}, rest: protos.onnx.IModelProto = {}): Uint8Array {
  const plain = {
    name: "policy",
    input: [port("obs", ["n", SIZE])],
    output: [port("logits", ["n", ACTIONS])],
    node: [node("logits = MatMul obs w")],
  };
  const initializer = graph.initializer ?? [];
  const weights = initializer.some(({ name }) => name === "w") ? [] : [identity("w", SIZE, ACTIONS)];
  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }],
    ...rest,
    graph: { ...plain, ...graph, initializer: [...weights, ...initializer] },
  }).finish();
}

/** Plays a step in which each agent's observation is zero but for a 1 at the given place. */
export type Step = (places: readonly number[], forbidden?: readonly number[]) => Promise<number[]>;

export interface Loaded {
  readonly warnings: readonly string[];
  /** Starts an episode. */
  start(agents: number, seed?: number): Step;
}

function stepOf(policy: Policy): Step {
  return async (places, forbidden = []) => {
    const observations = places.map((place) => Float32Array.from({ length: SIZE }, (_, at) => Number(at === place)));
    const masks = places.map((_, agent) =>
      Uint8Array.from({ length: ACTIONS }, (_, id) => Number(id !== forbidden[agent])),
    );
    return Array.from((await policy.act(observations, masks)) as number[]);
  };
}

export async function load(path: string, params: Record<string, string> = {}): Promise<Loaded> {
  const definition = bindParams(EMPIRE.game, await loadOnnxPolicy(EMPIRE.game, path, Object.keys(params)), params);
  const setupOf = (count: number, seed: number): PolicySetup => ({
    config: EMPIRE.config,
    shape: EMPIRE.shape,
    agents: Array.from({ length: count }, (_, agent) => agent),
    params: {},
    random: new Random().seed(seed, Stream.Policy),
    state: undefined,
  });
  return {
    warnings: definition.warnings ?? [],
    start: (agents, seed = 0) => stepOf(definition.create(setupOf(agents, seed))),
  };
}
