import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game, SummaryLine } from "../core/game.js";
import { findGame } from "../games/registry.js";
import { checkOutput } from "../node/files/files.js";
import { checkReplayOutput } from "../node/files/save-replay.js";
import { namesFilm } from "../node/films/film.js";
import { failureOf } from "../node/policies/fault.js";
import { namesFiles, namesModel } from "../node/policies/policy-loader.js";
import { playGuarded } from "../node/workers/episodes.js";
import { type Env, make } from "../runtime/env.js";
import { checkSomeonePlays, Episode } from "../runtime/episode.js";
import { type EpisodeResult, PolicyError } from "../runtime/policy-runner.js";
import { type ConfigOptions, loadConfig } from "./config-options.js";
import { HeldPrints } from "./held-prints.js";
import { fail, printJson, printLines, printTraceback, warnOfNoEffect } from "./output.js";
import { warnOfLimits } from "./replay-limits.js";
import { type ReplayOutputOptions, saveReplayOutput, warnOfReplayOutput } from "./replay-output.js";
import { type FileKind, save, warnOfEnding } from "./save.js";
import { listenForStop, stopped } from "./stopping.js";
import { summaryLines } from "./summary.js";
import { playThrough, sharesScreenWithPrints, type WatchOptions, warnOfWatchOptions, watch } from "./watch.js";
import { warnOfPolicies } from "./workers.js";

interface RunOptions extends ConfigOptions, WatchOptions, ReplayOutputOptions {
  readonly policy?: string;
  readonly seed: number;
  readonly timeout?: number;
  readonly replay?: string;
  readonly saveMap?: string;
}

const MAP: FileKind = { flag: "--save-map", format: "plain text", endings: [".txt", ".map"] };

function needsThread(game: Game, spec: string): boolean {
  return namesFiles(game, spec) || namesModel(game, spec);
}

function warnOfOptions(game: Game, options: RunOptions): void {
  const { policy = game.defaultPolicy, timeout, replay, saveMap, force } = options;
  warnOfWatchOptions(options);
  warnOfReplayOutput("--replay", replay, options);
  warnOfEnding(saveMap, MAP);
  if (timeout !== undefined && !needsThread(game, policy))
    warnOfNoEffect("--timeout", "only a policy file or a language model is timed");
  if (force && (replay ?? saveMap) === undefined) warnOfNoEffect("--force", "no --replay or --save-map is given");
}

function checkOutputs(env: Env, options: RunOptions): void {
  const { replay, saveMap, force = false } = options;
  if (replay !== undefined) checkReplayOutput(replay, env, options);
  if (saveMap !== undefined) checkOutput(saveMap, force);
  if (replay !== undefined && saveMap !== undefined && resolve(replay) === resolve(saveMap)) {
    throw new InputError("--replay and --save-map name the same file. Give each its own.");
  }
}

/** Returns a line for each file that it could write. */
async function saveOutputs(env: Env, { replay }: EpisodeResult, options: RunOptions): Promise<SummaryLine[]> {
  const { replay: path, saveMap, force } = options;
  const saved: SummaryLine[] = [];
  if (saveMap !== undefined && save(saveMap, () => env.mapText(), force)) saved.push(["Map", saveMap]);
  if (path === undefined || replay === undefined) return saved;
  saved.push(...(await saveReplayOutput(path, replay, options)));
  if (!namesFilm(path)) warnOfLimits([replay]);
  return saved;
}

function printResult(
  game: Game,
  { replay: _, ...result }: EpisodeResult,
  saved: readonly SummaryLine[],
  options: RunOptions,
): void {
  if (options.json) {
    printJson(result);
    return;
  }
  const notes: SummaryLine[] = [];
  if (result.readsState) notes.push(["Note", "The policy reads the whole state, not only its observations."]);
  printLines(summaryLines(game, result, result, [...notes, ...saved]));
}

/** A policy file or a language model plays in a thread, which can be stopped if it hangs. */
async function playInThread(env: Env, spec: string, options: RunOptions): Promise<EpisodeResult> {
  const { seed, timeout } = options;
  const record = options.replay !== undefined;
  // This checks the seed, and gives the env the map to save.
  env.reset(seed);
  if (!options.watch) {
    const keeps = { replay: record, stats: true };
    return playGuarded(env, spec, { timeout, keeps, signal: stopped, onLoaded: warnOfPolicies });
  }
  const { LiveEpisode } = await import("./live-episode.js");
  const prints = sharesScreenWithPrints(options) ? new HeldPrints() : undefined;
  const episode = new LiveEpisode(env, spec, { timeout, record, prints: prints?.log });
  try {
    await episode.load();
    await watch(episode, options, () => prints?.lastLines() ?? []);
    return episode.result();
  } finally {
    await episode.close();
    prints?.release();
  }
}

async function play(env: Env, options: RunOptions): Promise<EpisodeResult> {
  checkSomeonePlays(env, options.policy);
  const { policy = env.game.defaultPolicy, seed } = options;
  if (needsThread(env.game, policy)) return playInThread(env, policy, options);
  const episode = new Episode(env, { policy, seed, record: options.replay !== undefined });
  await (options.watch ? watch(episode, options) : playThrough(episode));
  return episode.result();
}

export async function runCommand(gameName: string, options: RunOptions): Promise<void> {
  const game = findGame(gameName);
  const env = make(game, loadConfig(game, options, { policies: [options.policy ?? game.defaultPolicy] }));
  checkOutputs(env, options);
  warnOfOptions(game, options);
  const hasAnswersToKeep = namesModel(game, options.policy ?? "");
  if ((options.replay ?? options.saveMap) !== undefined || hasAnswersToKeep) listenForStop();
  try {
    const result = await play(env, options);
    printResult(game, result, await saveOutputs(env, result, options), options);
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    await saveOutputs(env, error.result, options);
    fail(error.message);
    const { traceback } = failureOf(error);
    printTraceback(traceback);
    if (options.json) printJson({ ...error.result, replay: undefined, error: error.message, traceback });
  }
}
