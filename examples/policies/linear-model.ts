import protos from "onnx-proto";

const { ModelProto, TensorProto } = protos.onnx;
const { FLOAT } = TensorProto.DataType;

function port(name: string, dimensions: readonly (number | string)[]): protos.onnx.IValueInfoProto {
  const dim = dimensions.map((length) => (typeof length === "string" ? { dimParam: length } : { dimValue: length }));
  return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } };
}

/** An ONNX file for `logits = observations x weights + biases`. `weights` has a row for each observation entry. */
export function linearModel(
  weights: readonly number[][],
  biases: number[],
  agents: number | string = "agents",
): Uint8Array {
  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }],
    graph: {
      name: "linear",
      input: [port("observations", [agents, weights.length])],
      output: [port("logits", [agents, biases.length])],
      initializer: [
        { name: "weights", dataType: FLOAT, dims: [weights.length, biases.length], floatData: weights.flat() },
        { name: "biases", dataType: FLOAT, dims: [biases.length], floatData: biases },
      ],
      node: [{ opType: "Gemm", input: ["observations", "weights", "biases"], output: ["logits"] }],
    },
  }).finish();
}
