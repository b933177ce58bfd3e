// Jobs and replies as lines of JSON. Typed arrays, which threads copy as they are, travel deflated and in base 64.
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";

const ARRAYS = { Uint8Array, Int32Array, Float32Array, Float64Array };
const TYPE_KEY = "$typedArray";

interface PackedArray {
  readonly [TYPE_KEY]: keyof typeof ARRAYS;
  readonly bytes: string;
}

function pack(_key: string, value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return value;
  const bytes = deflateRawSync(value as Uint8Array, { level: constants.Z_BEST_SPEED }).toString("base64");
  return { [TYPE_KEY]: value.constructor.name, bytes };
}

function unpack(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || !(TYPE_KEY in value)) return value;
  const packed = value as PackedArray;
  // The copy has a buffer of its own, so it is aligned.
  const { buffer } = new Uint8Array(inflateRawSync(Buffer.from(packed.bytes, "base64")));
  return new ARRAYS[packed[TYPE_KEY]](buffer);
}

export interface LineCodec {
  encode(data: unknown): string;
  decode<Data>(line: string): Data;
}

const PLAIN: LineCodec = { encode: (data) => JSON.stringify(data), decode: (line) => JSON.parse(line) };

const WITH_ARRAYS: LineCodec = {
  encode: (data) => JSON.stringify(data, pack),
  decode: (line) => JSON.parse(line, line.includes(TYPE_KEY) ? unpack : undefined),
};

/** Only training sends arrays, and looking for them would slow an evaluation's long replies. */
export function codecFor({ kind }: { readonly kind: "episodes" | "training" }): LineCodec {
  return kind === "training" ? WITH_ARRAYS : PLAIN;
}
