// `league --check`: an author tries one entry as the league would, and nothing is written into the league.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game, SummaryLine } from "../core/game.js";
import { counted } from "../core/words.js";
import type { LeagueResult } from "../evaluate/league/records.js";
import { checkTask, leagueConfig } from "../evaluate/league/tasks.js";
import type { SandboxReport } from "../evaluate/ledger.js";
import { asScore } from "../evaluate/report/format.js";
import { isFolder } from "../node/files/files.js";
import { checkReplayOutput } from "../node/files/save-replay.js";
import { type FrozenEntry, freeze, readEntrant } from "../node/league/entrants.js";
import { readSettings, type Settings } from "../node/league/settings.js";
import { sandboxOf, TaskPool, type TaskPoolOptions } from "../node/league/task-pool.js";
import { limitText } from "../node/sandbox/breaches.js";
import { checkSandbox } from "../node/sandbox/check.js";
import type { SandboxLimits } from "../node/sandbox/options.js";
import { make } from "../runtime/env.js";
import type { Replay } from "../runtime/replay.js";
import { ExitStatus, printable, printJson, printLines, table, tracebackLines, warnOfNoEffect } from "./output.js";
import { saveReplayOutput, warnOfReplayOutput } from "./replay-output.js";
import { listenForStop, stopped } from "./stopping.js";

const CHECK_FORMAT = "marchland-league-check";
const CHECK_VERSION = 1;
const MOST_PRINTED_LINES = 20;

const asUsed = (amount: number): string => amount.toFixed(amount >= 10 || Number.isInteger(amount) ? 0 : 2);

interface CheckOptions {
  readonly trustEntrants?: boolean;
  readonly replay?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

interface Checked extends SandboxReport {
  readonly result: LeagueResult;
  readonly replay: Replay;
}

async function playCheck(entry: FrozenEntry, options: Omit<TaskPoolOptions, "entries">): Promise<Checked | undefined> {
  if (entry.refusal !== undefined) return undefined;
  const pool = new TaskPool({ ...options, entries: [entry] });
  const task = checkTask(options.game, options.settings.config, entry.id);
  let checked: Checked | undefined;
  try {
    await pool.play([task], (result, replay, { used, printed }) => {
      checked = { result, replay, used, printed };
    });
  } finally {
    await pool.close();
  }
  return checked;
}

function whyOut(entry: FrozenEntry, checked: Checked | undefined): string | undefined {
  return entry.refusal ?? checked?.result.failure?.reason;
}

function episodeLines({ spec }: FrozenEntry, { result, used = {} }: Checked, { limits }: Settings): SummaryLine[] {
  const { task, scores, steps, failure } = result;
  const company = task.players.length > 1 ? `against ${task.players[1]}` : "alone";
  const course = failure ? `failed at step ${steps}` : `${counted(steps, "step")}, score ${asScore(scores[0])}`;
  const measured = (Object.keys(limits) as (keyof SandboxLimits)[]).filter((name) => name in used);
  return [
    ["Plays as", spec],
    ["Episode", `${company}, ${course}`],
    ...measured.map(
      (name, at): SummaryLine => [at === 0 ? "Used" : "", `${asUsed(used[name])} of ${limitText(limits, name)}`],
    ),
  ];
}

/** A program's traceback is the end of what it printed, so lines of both are shown once. */
function outputLines({ result: { failure }, printed }: Checked): string[] {
  const [traceback, prints] = [tracebackLines(failure?.traceback), tracebackLines(printed)];
  const own = prints.filter((line) => !traceback.includes(line));
  const heading =
    own.length > MOST_PRINTED_LINES ? `The last ${MOST_PRINTED_LINES} lines that it printed:` : "It printed:";
  return [
    ...(own.length === 0 ? [] : ["", heading, ...own.slice(-MOST_PRINTED_LINES)]),
    ...(traceback.length === 0 ? [] : ["", "Its traceback:", ...traceback]),
  ];
}

function reportLines(
  entry: FrozenEntry,
  settings: Settings,
  checked: Checked | undefined,
  notes: SummaryLine[],
): string[] {
  const reason = whyOut(entry, checked);
  const verdict = reason === undefined ? "would be admitted." : `would not be admitted. ${reason}`;
  return [
    printable(`${entry.name} ${verdict}`),
    ...table([
      ["League", `${settings.title}, with ${settings.path ?? "the default settings"}`],
      ...(checked ? episodeLines(entry, checked, settings) : []),
      ...notes,
    ]),
    ...(checked ? outputLines(checked) : []),
  ];
}

function documentOf(game: Game, entry: FrozenEntry, { limits }: Settings, checked: Checked | undefined): object {
  const reason = whyOut(entry, checked);
  const about = { format: CHECK_FORMAT, version: CHECK_VERSION, game: game.name, name: entry.name };
  const verdict = { ...about, admitted: reason === undefined, status: reason ?? "ok", limits };
  if (checked === undefined) return verdict;
  const { result, used, printed } = checked;
  const { scores, steps, hash } = result;
  const failure = result.failure && { ...result.failure, player: undefined };
  return { ...verdict, used, id: entry.id, spec: entry.spec, score: scores[0], steps, hash, failure, printed };
}

export async function checkCommand(
  game: Game,
  path: string,
  folder: string | undefined,
  options: CheckOptions,
): Promise<void> {
  if (folder !== undefined && !isFolder(folder)) {
    throw new InputError(
      `${folder}: There is no such folder. Give the one that holds league.json, or none for the defaults.`,
    );
  }
  const settings = readSettings(game, folder);
  const entrant = readEntrant(path);
  const { replay } = options;
  warnOfReplayOutput("--replay", replay, options);
  if (replay !== undefined) checkReplayOutput(replay, make(game, leagueConfig(game, settings.config)), options);
  else if (options.force) warnOfNoEffect("--force", "no --replay is given");
  const isTrusted = options.trustEntrants === true;
  await checkSandbox(sandboxOf(settings, folder, isTrusted));

  listenForStop();
  const store = mkdtempSync(join(tmpdir(), "marchland-check-"));
  process.on("exit", () => rmSync(store, { recursive: true, force: true }));
  const entry = freeze(entrant, store);
  const checked = await playCheck(entry, { game, settings, folder, isTrusted, workplace: 1, signal: stopped });
  if (stopped.aborted) return;

  if (replay !== undefined && checked === undefined) warnOfNoEffect("--replay", "no episode was played");
  const notes = replay !== undefined && checked ? await saveReplayOutput(replay, checked.replay, options) : [];
  if (isTrusted) notes.push(["Sandbox", "none, so a league may still put it out for using the network or other files"]);
  if (whyOut(entry, checked) !== undefined) process.exitCode = ExitStatus.Failure;
  if (options.json) printJson(documentOf(game, entry, settings, checked));
  else printLines(reportLines(entry, settings, checked, notes));
}
