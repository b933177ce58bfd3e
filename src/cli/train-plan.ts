import { resolve } from "node:path";
import { mergeConfig } from "../core/config.js";
import { InputError, wholeNumber, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { checkSeed } from "../core/random.js";
import { parseSetting } from "../core/setting.js";
import { findGame } from "../games/registry.js";
import type { Algorithm } from "../learn/algorithm.js";
import { findAlgorithm } from "../learn/algorithms.js";
import {
  checkPlan,
  defaultAlgorithm,
  defaultMinutes,
  firstDifference,
  type RunPlan,
  resolveTuning,
  tunedKeys,
} from "../learn/run/plan.js";
import { parseYaml } from "../node/config-file.js";
import { RunFolder } from "../node/run-folder.js";
import { findStoredPlace, latestDefaultPlace } from "../node/run-places.js";
import { type ConfigOptions, loadConfig } from "./config-options.js";

const MOST_ROUNDS = 1_000_000_000;

export interface TrainOptions extends ConfigOptions {
  readonly algo?: string;
  readonly out?: string;
  readonly seed?: number;
  readonly minutes?: number;
  readonly generations?: number;
  readonly updates?: number;
  readonly resume?: string | true;
  readonly imitate?: string;
  readonly tune?: readonly string[];
  readonly workers?: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** The limits of one sitting. Either may be infinite. */
export interface Limits {
  readonly rounds: number;
  readonly seconds: number;
}

/** The plan that the options give, laid over a stored one if there is any. */
function planOf(game: Game, algorithm: Algorithm, options: TrainOptions, stored?: RunPlan): RunPlan {
  const tuning = within("--tune", () => {
    const given = (options.tune ?? []).map((setting) => parseSetting(setting, parseYaml));
    return resolveTuning(game, algorithm, [stored && tunedKeys(stored), ...given]);
  });
  return {
    game: game.name,
    algorithm: algorithm.name,
    seed: checkSeed(options.seed ?? stored?.seed ?? 0),
    imitate: options.imitate?.trim() ?? stored?.imitate ?? null,
    ...tuning,
    config: game.resolveConfig(mergeConfig(stored?.config, loadConfig(game, options))),
  };
}

export function newPlan(gameName: string | undefined, options: TrainOptions): RunPlan {
  if (gameName === undefined) {
    throw new InputError("Name a game, as in `marchland train empire`, or a run's folder after --resume.");
  }
  const game = findGame(gameName);
  const algorithm = findAlgorithm(options.algo ?? defaultAlgorithm(game));
  const plan = planOf(game, algorithm, options);
  checkPlan(game, algorithm, plan);
  return plan;
}

function placeToResume(gameName: string | undefined, options: TrainOptions): string {
  const { resume, out, force } = options;
  if (force) throw new InputError("--resume goes on with a run, and --force replaces it. Give one of them.");
  if (typeof resume !== "string") return out ?? latestDefaultPlace(newPlan(gameName, options));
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
