import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { layeredConfig } from "../core/config-layers.js";
import { InputError } from "../core/errors.js";
import type { SummaryLine } from "../core/game.js";
import { findGame, GAMES } from "../games/registry.js";
import { checkReplayOutput } from "../node/files/save-replay.js";
import { failureOf } from "../node/policies/fault.js";
import { loadLineup } from "../node/policies/policy-loader.js";
import { closeProcesses } from "../node/policies/processes/settings.js";
import { openTextGame, type TextGameOptions } from "../node/policies/text-game.js";
import { make } from "../runtime/env.js";
import { PolicyError } from "../runtime/policy-runner.js";
import type { TextEnv } from "../runtime/text/text-env.js";
import { findCommand, usageOf } from "../runtime/text/tool-calls.js";
import { type ConfigOptions, readLayers } from "./config-options.js";
import { fail, printJson, printLines, printTraceback, reportError, table, warn, warnOfNoEffect } from "./output.js";
import { Terminal } from "./play-text-terminal.js";
import { warnOfLimits } from "./replay-limits.js";
import { saveReplayOutput, warnOfReplayOutput } from "./replay-output.js";
import type { ServeOptions } from "./serve.js";
import { listenForStop, stopped } from "./stopping.js";
import { summaryLines } from "./summary.js";
import { textPurpose, warnOfUnusedKeys } from "./unused-keys.js";

interface PlayTextOptions extends ConfigOptions, ServeOptions, TextGameOptions {
  readonly replay?: string;
  readonly force?: boolean;
}

/** What replays call the player. The browser's "person" would offer to go on by mouse. */
const PLAYER = "person in text";
const HOW_TO_TYPE = "A line is one turn. Put ; between commands, or press Enter alone to wait.";
const TERMINAL_COMMANDS = [
  ["help", "Lists the commands."],
  ["rules", "Shows the rules again."],
  ["look", "Shows the last prompt again."],
  ["quit", "Ends the game here, and saves any --replay. So do Ctrl-C and Ctrl-D."],
];

function checkOptions(options: PlayTextOptions): void {
  const { policy, port, open, timeout, replay, force } = options;
  if (policy !== undefined) {
    throw new InputError("--policy seats policies in the browser. With --text, give --opponents or --teammates.");
  }
  if (port !== undefined) warnOfNoEffect("--port", "--text serves no page");
  if (!open) warnOfNoEffect("--no-open", "--text serves no page");
  if (timeout !== undefined) warnOfNoEffect("--timeout", "--text times no policy");
  if (force && replay === undefined) warnOfNoEffect("--force", "no --replay is given");
  warnOfReplayOutput("--replay", replay, {});
}

async function open(gameName: string, options: PlayTextOptions): Promise<TextEnv> {
  const game = findGame(gameName);
  const layers = readLayers(options);
  const config = layeredConfig(game, layers);
  if (options.replay !== undefined) checkReplayOutput(options.replay, make(game, config), options);
  const { env, warnings } = await openTextGame(game, config, options, { name: PLAYER, loadLineup });
  warnOfUnusedKeys(game, layers, textPurpose(env.config, options));
  warnings.forEach(warn);
  return env;
}

function helpText({ commands }: TextEnv): string {
  const lines = commands.map((command) => `  ${usageOf(command)}: ${command.about}`);
  return [HOW_TO_TYPE, ...lines, "These play no turn:", ...table(TERMINAL_COMMANDS)].join("\n");
}

/** Plays until the game or the input ends, or the person leaves. */
async function converse(env: TextEnv, terminal: Terminal): Promise<void> {
  const stop = once(stopped, "abort");
  terminal.show(env.rules);
  terminal.show(`${HOW_TO_TYPE} You can also type help, rules, look or quit.`);
  terminal.show(env.observation);
  while (!env.terminated && !env.truncated) {
    const line = await terminal.read();
    if (line === undefined) return;
    const word = findCommand(env.commands, line) === undefined ? line.toLowerCase() : undefined;
    if (word === "quit" || word === "exit") return;
    if (word === "help" || word === "?") terminal.show(helpText(env));
    else if (word === "rules") terminal.show(env.rules);
    else {
      if (word !== "look") await Promise.race([env.step(line), stop]);
      // Lines from a file are always ready, and a signal is heard only between turns of the event loop.
      await setImmediate();
      if (stopped.aborted) return;
      terminal.show(env.observation);
    }
  }
  if (terminal.hasUnreadLines) warn("The game ended before the input did, so the last lines were not played.");
}

/** Saves the replay and sums the game up, however it ended. */
async function finish(env: TextEnv, options: PlayTextOptions, error?: string): Promise<void> {
  const { replay: _, ...result } = env.result();
  const saved: SummaryLine[] = [];
  if (options.replay !== undefined) {
    const replay = env.replay();
    saved.push(...(await saveReplayOutput(options.replay, replay, options)));
    warnOfLimits([replay]);
  }
  if (options.json) printJson({ ...result, error });
  else printLines(summaryLines(env.game, result, result, saved));
}

export async function playTextCommand(gameName: string | undefined, options: PlayTextOptions): Promise<void> {
  if (gameName === undefined) throw new InputError(`Name the game, as in "marchland play ${GAMES[0].name} --text".`);
  checkOptions(options);
  const env = await open(gameName, options);
  if (options.replay !== undefined || process.stdin.isTTY) listenForStop();
  const terminal = new Terminal(options.json ?? false);
  let message: string | undefined;
  try {
    await converse(env, terminal);
  } catch (error) {
    message = (error as Error).message;
    if (!(error instanceof PolicyError)) reportError(error);
    else {
      fail(message);
      printTraceback(failureOf(error).traceback);
    }
  }
  terminal.close();
  await finish(env, options, message);
  env.close();
  // A policy that was stopped in mid-answer would keep the command alive.
  if (stopped.aborted) await closeProcesses().then(() => process.stdout.write("", () => process.exit()));
}
