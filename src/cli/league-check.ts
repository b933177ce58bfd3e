// `league --check`: an author tries one entry as the league would, and nothing is written into the league.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game, SummaryLine } from "../core/game.js";
import { counted } from "../core/words.js";
import type { LeagueResult } from "../evaluate/league/records.js";
import { checkTask, leagueConfig } from "../evaluate/league/tasks.js";
import { asScore } from "../evaluate/report/format.js";
import { isFolder } from "../node/files/files.js";
import { checkReplayOutput } from "../node/files/save-replay.js";
import { type FrozenEntry, freeze, readEntrant } from "../node/league/entrants.js";
import { readSettings, type Settings } from "../node/league/settings.js";
import { sandboxOf, TaskPool, type TaskPoolOptions } from "../node/league/task-pool.js";
import { checkSandbox } from "../node/sandbox/check.js";
import { make } from "../runtime/env.js";
import type { Replay } from "../runtime/replay.js";
import { ExitStatus, printable, printJson, printLines, table, tracebackLines, warnOfNoEffect } from "./output.js";
import { saveReplayOutput, warnOfReplayOutput } from "./replay-output.js";
import { listenForStop, stopped } from "./stopping.js";

const CHECK_FORMAT = "marchland-league-check";
const CHECK_VERSION = 1;

interface CheckOptions {
  readonly trustEntrants?: boolean;
  readonly replay?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

interface Checked {
  readonly result: LeagueResult;
  readonly replay: Replay;
}

async function playCheck(entry: FrozenEntry, options: Omit<TaskPoolOptions, "entries">): Promise<Checked | undefined> {
  const pool = new TaskPool({ ...options, entries: [entry] });
  let checked: Checked | undefined;
  try {
    await pool.play([checkTask(options.game, options.settings.config, entry.id)], (result, replay) => {
      checked = { result, replay };
    });
  } finally {
    await pool.close();
  }
  return checked;
}

function episodeLine({ task, scores, steps, failure }: LeagueResult): SummaryLine {
  const company = task.players.length > 1 ? `against ${task.players[1]}` : "alone";
  const course = failure ? `failed at step ${steps}` : `${counted(steps, "step")}, score ${asScore(scores[0])}`;
  return ["Episode", `${company}, ${course}`];
}

function reportLines(
  entry: FrozenEntry,
  settings: Settings,
  checked: Checked | undefined,
  notes: SummaryLine[],
): string[] {
  const failure = checked?.result.failure;
  const reason = entry.refusal ?? failure?.reason;
  const facts: SummaryLine[] = checked ? [["Spec", entry.spec], episodeLine(checked.result)] : [];
  return [
    printable(
      reason === undefined ? `${entry.name} would be admitted.` : `${entry.name} would not be admitted. ${reason}`,
    ),
    ...table([["League", `${settings.title}, with ${settings.path ?? "the default settings"}`], ...facts, ...notes]),
    ...(failure?.traceback ? ["", ...tracebackLines(failure.traceback)] : []),
  ];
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
  warnOfReplayOutput("--replay", options.replay, options);
  if (options.replay !== undefined)
    checkReplayOutput(options.replay, make(game, leagueConfig(game, settings.config)), options);
  else if (options.force) warnOfNoEffect("--force", "no --replay is given");
  const isTrusted = options.trustEntrants === true;
  await checkSandbox(sandboxOf(settings, folder, isTrusted));

  listenForStop();
  const store = mkdtempSync(join(tmpdir(), "marchland-check-"));
  process.on("exit", () => rmSync(store, { recursive: true, force: true }));
  const entry = freeze(entrant, store);
  const checked =
    entry.refusal === undefined
      ? await playCheck(entry, { game, settings, folder, isTrusted, workplace: 1, signal: stopped })
      : undefined;
  if (stopped.aborted) return;

  if (options.replay !== undefined && checked === undefined) warnOfNoEffect("--replay", "no episode was played");
  const saved =
    options.replay !== undefined && checked ? await saveReplayOutput(options.replay, checked.replay, options) : [];
  const { failure, scores, steps, hash } = checked?.result ?? {};
  const reason = entry.refusal ?? failure?.reason;
  if (reason !== undefined) process.exitCode = ExitStatus.Failure;
  if (!options.json) return printLines(reportLines(entry, settings, checked, saved));
  printJson({
    ...{ format: CHECK_FORMAT, version: CHECK_VERSION, game: game.name },
    ...{ name: entry.name, admitted: reason === undefined, status: reason ?? "ok", limits: settings.limits },
    ...(checked && { id: entry.id, spec: entry.spec, score: scores?.[0], steps, hash }),
    failure: failure && { kind: failure.kind, step: failure.step, reason, traceback: failure.traceback },
  });
}
