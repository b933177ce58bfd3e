// Lets a real language model play each game, through llama.cpp's server.
// Usage: npm run test:model [-- --install-only]
import { spawnSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { findPython, IS_INSTALL_ONLY, NO_PYTHON, run } from "./python-venv.js";
import { CONDA_PREFIX, FOLDER, llamaServer, MODEL_FILE } from "./real-model/files.js";

/** What python/real_model/to_gguf.py imports. */
const NEEDS = ["gguf", "huggingface_hub", "ml_dtypes", "safetensors"];

function works(command: string): boolean {
  return spawnSync(command, ["--version"]).status === 0;
}

function giveUp(remedy: string): never {
  console.error(`${process.env.CI ? "Cannot run" : "Skipped"} the test with a real model. ${remedy}`);
  process.exit(process.env.CI ? 1 : 0);
}

function installServer(): void {
  if (!works("micromamba")) giveUp("Put llama.cpp's llama-server on PATH, or micromamba, which installs it.");
  console.log(`Installing llama.cpp in ${CONDA_PREFIX}`);
  const options = ["--yes", "--quiet", "--prefix", CONDA_PREFIX, "--channel", "conda-forge"];
  run("micromamba", ["create", ...options, "llama.cpp=*=cpu*"]);
}

function installModel(): void {
  const python = findPython() ?? giveUp(NO_PYTHON);
  const [venv, draft] = [join(FOLDER, "python"), `${MODEL_FILE}.draft`];
  const own = join(venv, "bin/python");
  console.log(`Downloading a model into ${MODEL_FILE}`);
  process.env.HF_HUB_DISABLE_PROGRESS_BARS = "1";
  run(python, ["-m", "venv", venv]);
  run(own, ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", ...NEEDS]);
  run(own, ["python/real_model/to_gguf.py", draft]);
  renameSync(draft, MODEL_FILE);
}

if (!works(llamaServer())) installServer();
if (!existsSync(MODEL_FILE)) installModel();
if (IS_INSTALL_ONLY) process.exit(0);
if (!existsSync("dist/cli/main.js")) run("npm", ["run", "-s", "build"]);
run("npx", ["vitest", "run", "--config", "scripts/real-model/vitest.config.ts"]);
