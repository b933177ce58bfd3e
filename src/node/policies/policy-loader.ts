import { accessSync, constants, existsSync, statSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { InputError, quote, within } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { LIMITS } from "../../core/limits.js";
import { matchName } from "../../core/names.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { checkPolicyExtent, decodePolicy } from "../../networks/policy-file.js";
import { trainedPolicy } from "../../networks/trained-policy.js";
import { Episode, prepareEpisode, type runEpisode as runAnywhere } from "../../runtime/episode.js";
import {
  bindParams,
  expandTeam,
  isPath,
  type PolicyChoice,
  parsePolicySpec,
  resolvePolicy,
  shareEqual,
  sourcesIn,
} from "../../runtime/policy-spec.js";
import { checkFileSize, checkInput, isFolder, readBytes } from "../files/files.js";
import { RUN_FILES } from "../files/run-files.js";
import { refuseKeyIn } from "../llm/secrets.js";
import { modulePolicy } from "./module-policy.js";
import { settings } from "./processes/settings.js";

export const MODULE_ENDINGS = [".ts", ".mts", ".js", ".mjs", ".cjs"];
const FILE_ENDINGS = [...MODULE_ENDINGS, ".py", ".json", ".onnx"];
export const SOURCE_ENDINGS = [".go", ".rs", ".c", ".cc", ".cpp", ".java"];
/** As in `mine.py:Name`. */
const NAME_IN_PYTHON_FILE = /(?<=\.py):[^\\/+*]*$/i;
const CALLABLE = "python:";
const MODEL = "llm";

export function pathOf(source: string): string {
  return source.replace(NAME_IN_PYTHON_FILE, "");
}

/** Whether it stands for a function or a class that a Python caller gave. */
function namesCallable(source: string): boolean {
  return settings.callables !== undefined && source.startsWith(CALLABLE) && !isPath(source);
}

/** Runs a user's JavaScript or TypeScript file, and gives its exports. The compiler is slow to load, so it waits till now. */
export async function importUserFile(path: string): Promise<Record<string, unknown>> {
  return (await import("./user-module.js")).importFile(path, { runEpisode });
}

function loadTrained(game: Game, name: string, path: string): PolicyDefinition {
  const bytes = readBytes(path, LIMITS.trainingFileBytes);
  const stored = within(path, () => decodePolicy(bytes));
  const definition: PolicyDefinition = trainedPolicy(game, name, "A trained network.", stored);
  return { ...definition, create: (setup) => within(path, () => definition.create(setup)) };
}

function loadBestOfRun(game: Game, folder: string): PolicyDefinition {
  const path = join(folder, RUN_FILES.best);
  if (existsSync(path)) return loadTrained(game, folder, path);
  throw new InputError(
    `${folder}: This is a folder without a ${RUN_FILES.best}. Give a training run's folder, or a file.`,
  );
}

function checkRunBit(path: string, ending: string): void {
  try {
    accessSync(path, constants.X_OK);
  } catch (cause) {
    const advice = SOURCE_ENDINGS.includes(ending)
      ? "Build it, and give the program as the policy."
      : `If it is a program, run "chmod +x ${path}". Any other policy file must end in ${FILE_ENDINGS.join(", ")}.`;
    throw new InputError(`${path}: The file is not executable. ${advice}`, { cause });
  }
}

/** By its ending. Refuses a file that has none of ours, unless it is executable. */
export function kindOfFile(path: string): "trained" | "onnx" | "module" | "python" | "program" {
  const ending = extname(path).toLowerCase();
  if (ending === ".json") return "trained";
  if (ending === ".onnx") return "onnx";
  if (MODULE_ENDINGS.includes(ending)) return "module";
  if (ending === ".py") return "python";
  checkRunBit(path, ending);
  return "program";
}

/** The loaders of models and of other processes are imported on demand, since most commands need neither. */
export async function loadFile(game: Game, source: string, paramNames: readonly string[]): Promise<PolicyDefinition> {
  const path = pathOf(source);
  if (isFolder(path)) return loadBestOfRun(game, path);
  checkInput(path);
  const kind = kindOfFile(path);
  if (kind === "trained") return loadTrained(game, path, path);
  if (kind === "onnx") return (await import("./onnx-policy.js")).loadOnnxPolicy(game, path, paramNames);
  if (kind === "module") return modulePolicy(game, path, await importUserFile(path), paramNames);
  if (kind === "python")
    return (await import("./processes/python-policy.js")).loadPythonFile(game, source, path, paramNames);
  return (await import("./processes/executable-policy.js")).loadExecutable(game, path, paramNames);
}

function namesBuiltIn(game: Game, source: string): boolean {
  const names = game.policies.map(({ name }) => name);
  return matchName(source, names) !== undefined;
}

/** A bare name is a folder's only if no built-in policy has it. */
export function isOnDisk(game: Game, source: string, folder = "."): boolean {
  return isPath(source) || (!namesBuiltIn(game, source) && source !== "" && isFolder(join(folder, source)));
}

/** The file whose ending, or whose `./`, may have been left out. */
function fileMeant(game: Game, source: string): string | undefined {
  if (source === "" || namesBuiltIn(game, source)) return undefined;
  return [`./${source}`, ...FILE_ENDINGS.map((ending) => source + ending)].find(existsSync);
}

/** Whether any member of a spec, which may be a mixed team, seems to name a file or a folder. */
export function namesFiles(game: Game, spec: string): boolean {
  return sourcesIn(spec).some((source) => isOnDisk(game, source) || fileMeant(game, source) !== undefined);
}

/** Whether one member of a team is a language model. Without a model's name, a folder called `llm` comes first. */
export function isModel(game: Game, member: string, folder = "."): boolean {
  const [source] = sourcesIn(member);
  if (matchName(source, [MODEL]) === undefined || namesBuiltIn(game, source)) return false;
  return /[?&]\s*model\s*=/i.test(member) || !isFolder(join(folder, source));
}

/** Whether any member of a spec, which may be a mixed team, is a language model. */
export function namesModel(game: Game, spec: string): boolean {
  return spec.split("+").some((member) => isModel(game, member));
}

/** The specs of the language models in a team. */
export function modelsIn(game: Game, spec: string, agentCount: number): string[] {
  return [...new Set(specsOfTeam(game, spec, agentCount))].filter((member) => isModel(game, member));
}

/** The policy that a spec names: a built-in one, a model, a file of any kind, a run's best or a Python caller's own. */
async function loadPolicy(game: Game, spec: string): Promise<PolicyDefinition> {
  if (isModel(game, spec)) return (await import("../llm/llm-policy.js")).loadModel(game, spec);
  const { source, params } = parsePolicySpec(spec);
  if (namesCallable(source))
    return bindParams(game, await (await import("./processes/python-policy.js")).loadCallable(game, source), params);
  if (isOnDisk(game, source)) return bindParams(game, await loadFile(game, source, Object.keys(params)), params);
  const meant = fileMeant(game, source);
  if (meant !== undefined) throw new InputError(`Unknown policy ${quote(source)}. For the file, write ${meant}.`);
  return resolvePolicy(game, spec);
}

/** Loads each spec of a list once. */
async function loadEach(game: Game, choices: readonly PolicyChoice[]): Promise<PolicyDefinition[]> {
  const loaded = new Map<PolicyChoice, PolicyDefinition>();
  for (const choice of new Set(choices))
    loaded.set(choice, typeof choice === "string" ? await loadPolicy(game, choice) : choice);
  return shareEqual(choices, (choice) => loaded.get(choice) as PolicyDefinition);
}

/** The policy of each agent, from a spec that may be a mixed team. */
export async function loadLineup(game: Game, spec: string, agentCount: number): Promise<PolicyDefinition[]> {
  return (await loadEach(game, specsOfTeam(game, spec, agentCount))).slice(0, agentCount);
}

export const runEpisode: typeof runAnywhere = async (given) => {
  const { env, options } = prepareEpisode(given);
  let { policy } = options;
  if (typeof policy === "string") policy = await loadLineup(env.game, policy, env.agentCount);
  else if (Array.isArray(policy)) policy = await loadEach(env.game, policy);
  return new Episode(env, { ...options, policy, isPrivate: true }).play();
};

/** The files and folders from which `loadLineup` would load a spec. */
export function sourcesOnDisk(game: Game, spec: string, agentCount: number): string[] {
  const members = specsOfTeam(game, spec, agentCount).filter((member) => !isModel(game, member));
  const sources = new Set(members.map((member) => pathOf(parsePolicySpec(member).source)));
  return [...sources].filter((source) => isOnDisk(game, source));
}

/** Refuses a spec's files that are past a limit. It runs none of them, so it need not wait for a thread to start. */
export function checkFileLimits(game: Game, spec: string, agentCount: number): void {
  for (const source of sourcesOnDisk(game, spec, agentCount)) {
    const path = isFolder(source) ? join(source, RUN_FILES.best) : source;
    // A named pipe can be read only once.
    const ending = existsSync(path) && statSync(path).isFile() && extname(path).toLowerCase();
    if (ending === ".onnx") checkFileSize(path, LIMITS.modelFileBytes);
    if (ending !== ".json") continue;
    const bytes = readBytes(path, LIMITS.trainingFileBytes);
    within(path, () => checkPolicyExtent(bytes));
  }
}

/** A file's own name may hold `+` or `*`. */
export function specsOfTeam(game: Game, spec: string, agentCount: number, folder = "."): string[] {
  if (namesModel(game, spec)) refuseKeyIn(spec);
  const [source] = spec.split("?");
  const isOneFile = /[+*]/.test(source) && existsSync(resolve(folder, pathOf(source)));
  return isOneFile ? Array.from({ length: Math.max(1, agentCount) }, () => spec) : expandTeam(spec, agentCount);
}
