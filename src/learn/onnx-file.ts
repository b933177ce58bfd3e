import { PbfReader, PbfWriter } from "pbf";

/** As much of an ONNX model as a layered network needs. Its ports are float32, with a row for each agent. */
export interface OnnxModel {
  readonly about: string;
  readonly input: Port;
  readonly output: Port;
  readonly constants: readonly Constant[];
  readonly operations: readonly Operation[];
  readonly metadata: Readonly<Record<string, string>>;
}

interface Port {
  readonly name: string;
  readonly size: number;
}

export interface Constant {
  readonly name: string;
  readonly shape: readonly number[];
  readonly values: Float32Array | BigInt64Array;
}

export interface Operation {
  readonly type: string;
  readonly inputs: readonly string[];
  readonly output: string;
}

/** Field numbers, from the messages of onnx.proto. */
const MODEL = { irVersion: 1, producer: 2, docString: 6, graph: 7, opsetImport: 8, metadataProps: 14 };
const OPSET = { version: 2 };
const ENTRY = { key: 1, value: 2 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, opType: 4 };
const TENSOR = { dims: 1, dataType: 2, name: 8, rawData: 9 };
const VALUE_INFO = { name: 1, type: 2 };
const TYPE = { tensorType: 1 };
const TENSOR_TYPE = { elemType: 1, shape: 2 };
const SHAPE = { dim: 1 };
const DIMENSION = { value: 1, param: 2 };

const DATA_TYPE = { float: 1, int64: 7 };
/** Old enough for any runtime in use. */
const IR_VERSION = 7;
const OPSET_VERSION = 13;

/** A field's number and its value: a whole number, text, bytes or a message. */
type Field = readonly [number, number | string | Uint8Array | readonly Field[]];

function writeFields(fields: readonly Field[], writer: PbfWriter): void {
  for (const [field, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(field, value);
    else if (typeof value === "string") writer.writeStringField(field, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
    else writer.writeMessage(field, writeFields, value);
  }
}

function portFields({ name, size }: Port): Field[] {
  const shape: Field[] = [
    [SHAPE.dim, [[DIMENSION.param, "agents"]]],
    [SHAPE.dim, [[DIMENSION.value, size]]],
  ];
  const tensorType: Field[] = [
    [TENSOR_TYPE.elemType, DATA_TYPE.float],
    [TENSOR_TYPE.shape, shape],
  ];
  return [
    [VALUE_INFO.name, name],
    [VALUE_INFO.type, [[TYPE.tensorType, tensorType]]],
  ];
}

function constantFields({ name, shape, values }: Constant): Field[] {
  return [
    ...shape.map((length): Field => [TENSOR.dims, length]),
    [TENSOR.dataType, values instanceof Float32Array ? DATA_TYPE.float : DATA_TYPE.int64],
    [TENSOR.name, name],
    [TENSOR.rawData, new Uint8Array(values.buffer, values.byteOffset, values.byteLength)],
  ];
}

function operationFields({ type, inputs, output }: Operation): Field[] {
  return [...inputs.map((input): Field => [NODE.input, input]), [NODE.output, output], [NODE.opType, type]];
}

function entryFields([key, value]: readonly [string, string]): Field[] {
  return [
    [ENTRY.key, key],
    [ENTRY.value, value],
  ];
}

export function encodeModel({ about, input, output, constants, operations, metadata }: OnnxModel): Uint8Array {
  const graph: Field[] = [
    ...operations.map((operation): Field => [GRAPH.node, operationFields(operation)]),
    [GRAPH.name, "policy"],
    ...constants.map((constant): Field => [GRAPH.initializer, constantFields(constant)]),
    [GRAPH.input, portFields(input)],
    [GRAPH.output, portFields(output)],
  ];
  const model: Field[] = [
    [MODEL.irVersion, IR_VERSION],
    [MODEL.producer, "marchland"],
    [MODEL.docString, about],
    [MODEL.graph, graph],
    [MODEL.opsetImport, [[OPSET.version, OPSET_VERSION]]],
    ...Object.entries(metadata).map((entry): Field => [MODEL.metadataProps, entryFields(entry)]),
  ];
  const writer = new PbfWriter();
  writeFields(model, writer);
  return writer.finish();
}

/** A model's metadata, which onnxruntime-web does not give. It is empty if the bytes are in another format. */
export function readMetadata(bytes: Uint8Array): Map<string, string> {
  const readEntry = (field: number, entry: { key: string; value: string }, reader: PbfReader): void => {
    if (field === ENTRY.key) entry.key = reader.readString();
    if (field === ENTRY.value) entry.value = reader.readString();
  };
  const readModel = (field: number, metadata: Map<string, string>, reader: PbfReader): void => {
    if (field !== MODEL.metadataProps) return;
    const { key, value } = reader.readMessage(readEntry, { key: "", value: "" });
    metadata.set(key, value);
  };
  try {
    return new PbfReader(bytes).readFields(readModel, new Map());
  } catch {
    return new Map();
  }
}
