// `marchland.evaluate` and `marchland.run`, which play on the command line's workers.

import type { Game } from "../../core/game.js";
import type { Loaded } from "../../evaluate/episode-player.js";
import { type EvaluationRequest, makePlan, type Plan } from "../../evaluate/plan.js";
import { parseSeeds } from "../../evaluate/seeds.js";
import { type NamedSuite, planNamedSuite } from "../../evaluate/suites/request.js";
import { make } from "../../runtime/env.js";
import { checkSomeonePlays } from "../../runtime/episode.js";
import { PolicyError } from "../../runtime/policy-runner.js";
import { limitWarnings } from "../../runtime/replay-notes.js";
import { checkEvaluationFiles, type EvaluationFiles, saveEvaluation } from "../files/evaluation-files.js";
import { checkReplayOutput, saveReplay } from "../files/save-replay.js";
import { failureOf } from "../policies/fault.js";
import { specsOfTeam } from "../policies/policy-loader.js";
import type { Callables } from "../policies/processes/settings.js";
import { type PlayOptions, playGuarded, playPlan } from "../workers/episodes.js";
import { workplaceOf } from "../workers/pool.js";
import { type ConfigRequest, requestedConfig } from "./config.js";
import { CALLER } from "./frames.js";
import { watchParent } from "./parent-watch.js";

interface PlayRequest {
  readonly timeout: number;
  readonly isUsualTimeout: boolean;
  /** True if the caller runs its callables itself, or else the file that holds them. */
  readonly callables: true | string | null;
}

export interface EvaluateRequest
  extends PlayRequest,
    EvaluationFiles,
    Pick<EvaluationRequest, "policies" | "team" | "roundRobin"> {
  readonly scenarios: readonly { readonly map: string | null; readonly config: ConfigRequest }[];
  readonly seeds: string;
  readonly workers?: number;
  readonly suite?: Pick<NamedSuite, "name" | "beside">;
}

export interface RunRequest extends PlayRequest {
  readonly config: ConfigRequest;
  readonly policy: string | null;
  readonly seed: number;
  readonly replay: string | null;
  readonly force: boolean;
}

/** Python passes Ctrl-C on as SIGUSR2. */
function playOptions(
  { timeout, isUsualTimeout, callables: given }: PlayRequest,
  warnings: string[],
): Omit<PlayOptions, "keeps"> {
  watchParent();
  const stop = new AbortController();
  process.on("SIGUSR2", () => stop.abort());
  const callables: Callables | undefined = given === true ? CALLER : given === null ? undefined : { file: given };
  const onLoaded = (teams: readonly Loaded[]): void => void warnings.push(...teams.flatMap((team) => team.warnings));
  return { timeout, isUsualTimeout, callables, signal: stop.signal, onLoaded };
}

export async function evaluate(game: Game, { suite: asked, ...request }: EvaluateRequest): Promise<unknown> {
  const scenarios = request.scenarios.map(({ map, config }) => ({ map, config: requestedConfig(game, config) }));
  if (asked === undefined)
    return play(makePlan({ ...request, game, scenarios, seeds: parseSeeds(request.seeds) }), request);
  const [{ config }] = scenarios;
  return play(planNamedSuite({ ...asked, game, policies: request.policies, config }, specsOfTeam), request);
}

async function play(plan: Plan, request: EvaluateRequest): Promise<unknown> {
  checkEvaluationFiles(request);
  const workplace = workplaceOf({ workers: request.workers ?? 1 }, "workers");
  const warnings: string[] = [];
  const keeps = { replay: request.report !== undefined, track: request.report !== undefined };
  const played = await playPlan(plan, workplace, { ...playOptions(request, warnings), keeps, onProgress() {} });
  const { evaluation, errors, ...saved } = await saveEvaluation(plan, played, request);
  // The results are worth more than their files.
  warnings.push(...saved.warnings, ...errors.map(({ message }) => message));
  return { evaluation, warnings, loss: played.loss?.message ?? null };
}

export async function run(game: Game, request: RunRequest): Promise<unknown> {
  const { policy, seed, replay: path, force } = request;
  const env = make(game, requestedConfig(game, request.config));
  checkSomeonePlays(env, policy ?? undefined);
  if (path !== null) checkReplayOutput(path, env, { force });
  env.reset(seed);
  const warnings: string[] = [];
  const options = { ...playOptions(request, warnings), keeps: { replay: true, stats: true } };
  const { result, failure } = await playGuarded(env, policy ?? game.defaultPolicy, options).then(
    (result) => ({ result, failure: undefined }),
    (error) => {
      if (!(error instanceof PolicyError)) throw error;
      return { result: error.result, failure: failureOf(error) };
    },
  );
  if (result.replay && path !== null) {
    warnings.push(...(await saveReplay(path, result.replay, { force, signal: options.signal })));
  }
  return { result, failure, warnings: [...warnings, ...limitWarnings(result.replay ? [result.replay] : [])] };
}
