import { resolve } from "node:path";
import { InputError, quote, wholeNumber, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { matchName } from "../core/names.js";
import { checkSeed } from "../core/random.js";
import { findGame, GAMES } from "../games/registry.js";
import type { Algorithm } from "../learn/algorithm.js";
import { ALGORITHMS, findAlgorithm } from "../learn/algorithms.js";
import { unusedOpponentSettings } from "../learn/opponents/settings.js";
import {
  checkPlan,
  defaultAlgorithm,
  defaultMinutes,
  firstDifference,
  keysOf,
  lastConfigsOf,
  oppositionOf,
  type RunPlan,
  resolveTuning,
  stagesIn,
  tunedKeys,
  tuningSchema,
} from "../learn/run/plan.js";
import { isFolder } from "../node/files/files.js";
import { RunFolder } from "../node/files/run-folder.js";
import { findStoredPlace, latestDefaultPlace } from "../node/files/run-places.js";
import { reasonFor } from "../runtime/unused-keys.js";
import { readScenarios, type ScenarioLayers, type ScenarioOptions, settingLayers } from "./config-options.js";
import { warnOfNoEffect } from "./output.js";
import { checkScenarioCount, newConfigs, resumedConfigs, warnOfScenarios } from "./train-scenarios.js";
import { warnOfKeys } from "./unused-keys.js";

const MOST_ROUNDS = 1_000_000_000;

export interface TrainOptions extends ScenarioOptions {
  readonly algo?: string;
  readonly out?: string;
  readonly seed?: number;
  readonly minutes?: number;
  readonly generations?: number;
  readonly updates?: number;
  readonly resume?: string | true;
  readonly imitate?: string;
  readonly selfPlay?: boolean;
  readonly opponent?: readonly string[];
  readonly tune?: readonly string[];
  readonly timeout?: number;
  readonly workers?: number;
  readonly cluster?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** The limits of one call of the command. Either may be infinite. */
export interface Limits {
  readonly rounds: number;
  readonly seconds: number;
}

/** Says where a key belongs that was given to the wrong option, or for the other algorithm. */
function checkKeyPlaces(game: Game, algorithm: Algorithm, { set = [], tune = [] }: TrainOptions): void {
  const isIn = (key: string, schema: Game["schema"] | Algorithm["settings"]): boolean =>
    matchName(key, keysOf(schema)) !== undefined;
  const isSetting = (key: string, of = algorithm): boolean => isIn(key, tuningSchema(game, of));
  const keyOf = (setting: string): string => setting.split(/[.=]/)[0];
  for (const key of set.map(keyOf).filter((key) => !isIn(key, game.schema))) {
    if (isSetting(key)) throw new InputError(`--set: ${quote(key)} is a training setting. Give it with --tune.`);
  }
  for (const key of tune.map(keyOf).filter((key) => !isSetting(key))) {
    if (isIn(key, game.schema)) throw new InputError(`--tune: ${quote(key)} is a config key. Give it with --set.`);
    const owner = Object.values(ALGORITHMS).find((other) => isSetting(key, other));
    if (owner === undefined) continue;
    throw new InputError(
      `--tune: ${quote(key)} is a setting of ${owner.name}, not of ${algorithm.name}. Leave it out, or add --algo ${owner.name}.`,
    );
  }
}

function warnOfOptions(game: Game, plan: RunPlan, given: readonly ScenarioLayers[], options: TrainOptions): void {
  const { settings, imitate } = plan;
  const opposition = oppositionOf(plan);
  const algorithm = findAlgorithm(plan.algorithm);
  const stages = stagesIn(plan);
  warnOfScenarios(plan, given, {
    policies: [...(opposition?.opponents ?? game.training?.baselines ?? []), ...(imitate === null ? [] : [imitate])],
    ignoresRewards: algorithm.ignoresRewards,
  });
  const maxSteps = lastConfigsOf(plan).reduce((most, config) => Math.max(most, config.maxSteps), 0);
  const unused = {
    ...algorithm.unusedSettings?.(settings, { stages: stages.length, imitates: imitate !== null, maxSteps }),
    ...unusedOpponentSettings(opposition),
  };
  warnOfKeys(tuningSchema(game, algorithm), settingLayers("--tune", options.tune), (key) => reasonFor(key, unused));
  if (options.force && options.out === undefined) warnOfNoEffect("--force", "a run without --out gets a new folder");
}

/** The plan that the options give, laid over a stored one if there is any. */
function planOf(game: Game, algorithm: Algorithm, options: TrainOptions, stored?: RunPlan): RunPlan {
  checkKeyPlaces(game, algorithm, options);
  const tuned = settingLayers("--tune", options.tune).map(({ keys }) => keys);
  const opposition = oppositionOf({
    selfPlay: options.selfPlay ?? stored?.selfPlay,
    opponents: options.opponent?.map((spec) => spec.trim()) ?? stored?.opponents,
  });
  const kind = { imitates: options.imitate !== undefined, hasRivals: opposition !== undefined };
  const tuning = within("--tune", () => resolveTuning(game, algorithm, [stored && tunedKeys(stored), ...tuned], kind));
  checkScenarioCount(options);
  const given = readScenarios(options);
  const plan = {
    game: game.name,
    algorithm: algorithm.name,
    seed: checkSeed(options.seed ?? stored?.seed ?? 0),
    imitate: options.imitate?.trim() ?? stored?.imitate ?? null,
    ...opposition,
    ...tuning,
    ...(stored ? resumedConfigs(game, given, stored) : newConfigs(game, given)),
  };
  // Beside a stored plan, options can only repeat it or be refused.
  if (stored !== undefined) return plan;
  checkPlan(game, algorithm, plan);
  warnOfOptions(game, plan, given, options);
  return plan;
}

export function newPlan(gameName: string | undefined, options: TrainOptions): RunPlan {
  if (gameName === undefined) {
    throw new InputError("Name a game, as in `marchland train empire`, or a run's folder after --resume.");
  }
  const game = findGame(gameName);
  const algorithm = findAlgorithm(
    options.algo ?? (oppositionOf({ ...options, opponents: options.opponent }) ? "ppo" : defaultAlgorithm(game)),
  );
  return planOf(game, algorithm, options);
}

function placeToResume(gameName: string | undefined, options: TrainOptions): string {
  const { resume, out, force } = options;
  if (force) throw new InputError("--resume goes on with a run, and --force replaces it. Give one of them.");
  if (typeof resume !== "string") return out ?? latestDefaultPlace(newPlan(gameName, options));
  if (!isFolder(resume) && GAMES.some(({ name }) => name === resume)) {
    throw new InputError(`--resume takes a folder. Name the game before it: \`marchland train ${resume} --resume\`.`);
  }
  if (out === undefined || resolve(out) === resolve(resume)) return resume;
  throw new InputError("--resume and --out name different folders. A run stays in its own: copy that to branch it.");
}

/** Opens the run that the options name, and refuses any of them that contradicts it. */
export function openStoredRun(gameName: string | undefined, options: TrainOptions): RunFolder {
  const folder = RunFolder.open(findStoredPlace(placeToResume(gameName, options)));
  const stored = folder.plan;
  const game = findGame(gameName ?? stored.game);
  const algorithm = findAlgorithm(options.algo ?? stored.algorithm);
  const difference =
    firstDifference(stored, { ...stored, game: game.name, algorithm: algorithm.name }) ??
    firstDifference(stored, planOf(game, algorithm, options, stored));
  if (difference === undefined) return folder;
  throw new InputError(`${folder.path}: This run's ${difference}. Resume it as it is, or start a new run.`);
}

export function limitsOf(plan: RunPlan, options: TrainOptions): Limits {
  const { name, round } = findAlgorithm(plan.algorithm);
  const [own, other] =
    round === "generation" ? (["generations", "updates"] as const) : (["updates", "generations"] as const);
  if (options[other] !== undefined) throw new InputError(`The algorithm ${name} counts --${own}, not --${other}.`);
  const count = options[own];
  const minutes = options.minutes ?? (count === undefined ? defaultMinutes(findGame(plan.game)) : Infinity);
  return {
    rounds: count === undefined ? Infinity : wholeNumber(`--${own}`, count, 0, MOST_ROUNDS),
    seconds: minutes * 60,
  };
}
