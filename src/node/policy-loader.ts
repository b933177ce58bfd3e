import { existsSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { PolicyDefinition } from "../core/policy.js";
import {
  bindParams,
  expandTeam,
  isPath,
  type PolicyChoice,
  parsePolicySpec,
  resolvePolicy,
} from "../runtime/policy-spec.js";
import { checkInput } from "./files.js";

const MODULE_ENDINGS = [".ts", ".mts", ".js", ".mjs", ".cjs"];

/** The loaders are imported on demand, since each brings a compiler or a runtime with it. */
async function loadFile(path: string, paramNames: readonly string[]): Promise<PolicyDefinition> {
  checkInput(path);
  const ending = extname(path).toLowerCase();
  if (ending === ".onnx") return (await import("./onnx-policy.js")).loadOnnxPolicy(path);
  if (MODULE_ENDINGS.includes(ending)) return (await import("./module-policy.js")).loadModulePolicy(path, paramNames);
  throw new InputError(`${path}: A policy file must end in ${MODULE_ENDINGS.join(", ")} or .onnx.`);
}

/** The policy that a spec names: a built-in one, a module or an ONNX file. */
async function loadPolicy(game: Game, spec: string): Promise<PolicyDefinition> {
  const { source, params } = parsePolicySpec(spec);
  return isPath(source) ? bindParams(await loadFile(source, Object.keys(params)), params) : resolvePolicy(game, spec);
}

/** Loads each spec of a list once, so that equal choices give the very same entry. */
export async function loadEach(game: Game, choices: readonly PolicyChoice[]): Promise<PolicyDefinition[]> {
  const loaded = new Map<string, PolicyDefinition>();
  const lineup: PolicyDefinition[] = [];
  for (const choice of choices) {
    const definition = typeof choice === "string" ? (loaded.get(choice) ?? (await loadPolicy(game, choice))) : choice;
    if (typeof choice === "string") loaded.set(choice, definition);
    lineup.push(definition);
  }
  return lineup;
}

/** The policy of each agent, from a spec that may be a mixed team. */
export async function loadLineup(game: Game, spec: string, agentCount: number): Promise<PolicyDefinition[]> {
  return (await loadEach(game, specsOfTeam(spec, agentCount))).slice(0, agentCount);
}

/** A file's own name may hold `+` or `*`. */
function specsOfTeam(spec: string, agentCount: number): string[] {
  const [source] = spec.split("?");
  const isOneFile = /[+*]/.test(source) && existsSync(source);
  return isOneFile ? Array.from({ length: Math.max(1, agentCount) }, () => spec) : expandTeam(spec, agentCount);
}
