import { InputError, quote, within } from "../core/errors.js";
import type { SummaryLine } from "../core/game.js";
import { findReplayGame } from "../games/registry.js";
import { readReplay } from "../node/files/replay-file.js";
import { checkReplayOutput } from "../node/files/save-replay.js";
import { loadUserGame } from "../node/policies/user-games.js";
import { replayPage } from "../node/server/app-page.js";
import { type Outcome, outcomeOf } from "../runtime/env-view.js";
import { failureText, type Replay } from "../runtime/replay.js";
import { Playback, verifyReplay } from "../runtime/replay-playback.js";
import { printJson, printLines, warn, warnOfNoEffect } from "./output.js";
import { type ReplayOutputOptions, saveReplayOutput, warnOfReplayOutput } from "./replay-output.js";
import { exchangeLines } from "./replay-text.js";
import { type ServeOptions, serve } from "./serve.js";
import { listenForStop } from "./stopping.js";
import { summaryLines } from "./summary.js";
import { type WatchOptions, warnOfWatchOptions, watch } from "./watch.js";

interface ReplayOptions extends WatchOptions, ServeOptions, ReplayOutputOptions {
  readonly out?: string;
  readonly game?: string;
  readonly verify?: boolean;
  readonly text?: boolean;
}

async function show(path: string, replay: Replay, options: WatchOptions): Promise<Outcome> {
  const playback = within(path, () => new Playback(replay));
  try {
    await watch(playback, options);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`, { cause: error }) : error;
  }
  return outcomeOf(playback.env);
}

function opensBrowser({ watch: isWatched, verify, json, text, out }: ReplayOptions): boolean {
  return !isWatched && !verify && !json && !text && out === undefined;
}

function warnOfOptions(options: ReplayOptions): void {
  if (options.verify) {
    if (options.watch) warnOfNoEffect("--watch", "--verify draws nothing");
    if (options.speed !== undefined) warnOfNoEffect("--speed", "--verify draws nothing");
  } else warnOfWatchOptions(options);
  warnOfReplayOutput("--out", options.out, options);
  if (options.force && options.out === undefined) warnOfNoEffect("--force", "no --out is given");
  if (opensBrowser(options)) return;
  const reason = "no page is served with --watch, --verify, --text, --out or --json";
  if (options.port !== undefined) warnOfNoEffect("--port", reason);
  if (!options.open) warnOfNoEffect("--no-open", reason);
  if (options.policy !== undefined) warnOfNoEffect("--policy", reason);
  if (options.timeout !== undefined) warnOfNoEffect("--timeout", reason);
}

export async function replayCommand(path: string, options: ReplayOptions): Promise<void> {
  const replay = readReplay(path);
  warnOfOptions(options);
  const given = options.game === undefined ? undefined : await loadUserGame(options.game);
  if (given !== undefined && given.name !== replay.game) {
    throw new InputError(`${path} is a replay of ${quote(replay.game)}, but --game gives ${quote(given.name)}.`);
  }
  const game = within(path, () => findReplayGame(replay.game));
  const { out } = options;
  if (out !== undefined) checkReplayOutput(out, within(path, () => new Playback(replay)).env, options);
  const inTerminal = options.watch && !options.verify;
  const outcome = inTerminal ? await show(path, replay, options) : within(path, () => verifyReplay(replay));
  const { policies, lineups, failure, hashes, exchanges } = replay;
  if (opensBrowser(options)) {
    if (failure !== undefined) warn(failureText(failure, replay.seed));
    return serve(replayPage(replay), "", options, () => new Playback(replay).env);
  }
  if (out !== undefined) listenForStop();
  const saved = out === undefined ? [] : await saveReplayOutput(out, replay, options);
  const verified = outcome.steps === replay.steps;
  if (options.text && exchanges === undefined) warnOfNoEffect("--text", "nobody played this replay in text");
  if (options.json) {
    printJson({ ...outcome, policies, lineups, failure, verified, ...(options.text && { exchanges }) });
    return;
  }
  const verdict = verified ? `yes, all ${hashes.length} hashes match` : "not to its end";
  const failed: SummaryLine[] = failure === undefined ? [] : [["Failed", failureText(failure, replay.seed)]];
  const prompts: SummaryLine[] =
    exchanges && !options.text ? [["Prompts", `${exchanges.length}, which --text prints with their answers`]] : [];
  printLines([
    ...(options.text ? exchangeLines(replay) : []),
    ...summaryLines(game, outcome, replay, [...failed, ...prompts, ["Verified", verdict], ...saved]),
  ]);
}
