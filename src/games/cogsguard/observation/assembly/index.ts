// The observation writer, in AssemblyScript. `scripts/build-wasm.ts` compiles it to WebAssembly with SIMD.
import { prepareLayer } from "./layer";
import { prepareTokens } from "./write-tokens";

export { paintWalls } from "./layer";
export { writeDense } from "./write-dense";
export { writeTokens } from "./write-tokens";

/** Call once, with the width of the padded grid. */
export function prepare(stride: i32): void {
  prepareLayer(stride);
  prepareTokens(stride);
}
