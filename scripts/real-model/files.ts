// Where `npm run test:model` keeps what it installs.
import { existsSync } from "node:fs";
import { resolve } from "node:path";

export const FOLDER = resolve(".venv-model");
export const MODEL_FILE = resolve(FOLDER, "smollm2-135m-instruct.gguf");
export const CONDA_PREFIX = resolve(FOLDER, "llama.cpp");

/** The server that was installed here, or else the one on PATH. */
export function llamaServer(): string {
  const own = resolve(CONDA_PREFIX, "bin/llama-server");
  return existsSync(own) ? own : "llama-server";
}
