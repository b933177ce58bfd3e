import { createRequire } from "node:module";
import { resolve } from "node:path";
import { InputError } from "../../../core/errors.js";

export type Runtime = typeof import("onnxruntime-web");

export const NO_ONNX_RUNTIME = 'ONNX files need an optional package. Run "npm install onnxruntime-web".';

/** The Python package and a global install lie where npm puts nothing, so they use the working folder's, or NODE_PATH. */
function requireRuntime(): Runtime {
  return createRequire(resolve("package.json"))("onnxruntime-web");
}

export async function importRuntime(): Promise<Runtime> {
  const runtime = await import("onnxruntime-web").catch(requireRuntime).catch((cause) => {
    throw new InputError(NO_ONNX_RUNTIME, { cause });
  });
  // Evaluation already keeps every core busy, and one thread gives the same sums on every machine.
  runtime.env.wasm.numThreads = 1;
  runtime.env.logLevel = "fatal";
  return runtime;
}
