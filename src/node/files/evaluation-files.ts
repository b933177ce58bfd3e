import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, OptionError, option } from "../../core/errors.js";
import { episodesCsv } from "../../evaluate/csv.js";
import type { Ledger } from "../../evaluate/ledger.js";
import type { Plan } from "../../evaluate/plan.js";
import type { EpisodeRow, Evaluation } from "../../evaluate/results.js";
import { summariseDrills } from "../../evaluate/suites/drill-results.js";
import { summariseSuite } from "../../evaluate/suites/summarise.js";
import { summarise } from "../../evaluate/summarise.js";
import type { Replay } from "../../runtime/replay.js";
import { encodeReplay } from "../../runtime/replay-bytes.js";
import { limitWarnings } from "../../runtime/replay-notes.js";
import { appPage } from "../server/app-page.js";
import { checkOutput, makeFolder, repeatedFile, withFile, writeOutput } from "./files.js";

export interface EvaluationFiles {
  readonly report?: string;
  readonly csv?: string;
  /** The folder for the replays of failed episodes. */
  readonly failures?: string;
  readonly force?: boolean;
}

/** A file that cannot be written costs neither the results nor another file. */
interface Outcome {
  readonly saved: string[];
  readonly warnings: string[];
  readonly errors: Error[];
}

const DEFAULT_FOLDER = "marchland-failures";
const DIGEST_LENGTH = 10;

function checkFailureFolder(folder: string): void {
  if (!existsSync(folder)) checkOutput(folder.replace(/[\\/]+$/, ""), false);
  else if (!statSync(folder).isDirectory())
    throw new OptionError(`${folder}: This is a file. `, option("failures"), " takes a folder.");
}

export function checkEvaluationFiles({ report, csv, failures, force = false }: EvaluationFiles): void {
  const files = [report, csv].filter((path) => path !== undefined);
  for (const path of files) checkOutput(path, force);
  if (failures !== undefined) checkFailureFolder(failures);
  const repeated = repeatedFile(failures === undefined ? files : [...files, failures]);
  if (repeated !== undefined) throw new InputError(`${repeated}: Two outputs have this name. Give each its own.`);
}

/** The name comes from the contents, so that a second run neither replaces a file nor adds a copy. */
function saveReplay(replay: Replay, folder = DEFAULT_FOLDER): string {
  const bytes = encodeReplay(replay, { gzip: false });
  const digest = createHash("sha256").update(bytes).digest("hex").slice(0, DIGEST_LENGTH);
  const path = join(folder, `${replay.game}-seed-${replay.seed}-step-${replay.steps}-${digest}.json`);
  withFile(folder, () => makeFolder(folder));
  if (!existsSync(path)) writeOutput(path, bytes, false);
  return path;
}

function unsaved(error: unknown): OptionError {
  const start = "The replays of failed episodes could not be saved. Give ";
  return new OptionError(start, option("failures"), ` a folder. ${(error as Error).message}`);
}

/** Saves the replays of the first failed episodes, and returns the ledger's rows with their paths. */
function saveFailures(ledger: Ledger, { errors }: Outcome, folder?: string): (EpisodeRow | undefined)[] {
  const rows = ledger.rows();
  try {
    for (const { at, replay } of ledger.failedReplays()) {
      const row = rows[at];
      if (row?.failure) rows[at] = { ...row, failure: { ...row.failure, replay: saveReplay(replay, folder) } };
    }
  } catch (error) {
    errors.push(unsaved(error));
  }
  return rows;
}

/** A user's game that runs in Node alone still gets a report. */
function viewerOf(game: string, { warnings }: Outcome): string | undefined {
  try {
    return appPage(game);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(`The report has no replays. ${error.message}`);
    return undefined;
  }
}

/** Sums up what was played, and writes the files that were asked for. */
export async function saveEvaluation(
  plan: Plan,
  { ledger, stateReaders }: { readonly ledger: Ledger; readonly stateReaders: Set<string> },
  { csv, report, failures, force = false }: EvaluationFiles,
): Promise<Outcome & { evaluation: Evaluation }> {
  const outcome: Outcome = { saved: [], warnings: [], errors: [] };
  const rows = saveFailures(ledger, outcome, failures);
  function saveExample(replay: Replay): string | undefined {
    try {
      return saveReplay(replay, failures);
    } catch (error) {
      if (outcome.errors.length === 0) outcome.errors.push(unsaved(error));
      return undefined;
    }
  }
  const records = { rows, stateReaders, replayOf: (at: number) => ledger.replayOf(at), save: saveExample };
  const { evaluation, examples = [] } = plan.drills
    ? summariseDrills(plan, plan.drills, records)
    : {
        evaluation: plan.suite
          ? await summariseSuite(plan, plan.suite, rows, stateReaders)
          : summarise(plan, rows, stateReaders),
      };
  const { drills } = evaluation;
  function save(path: string, contents: () => string): void {
    try {
      writeOutput(path, contents(), force);
      outcome.saved.push(path);
    } catch (error) {
      outcome.errors.push(error as Error);
    }
  }
  if (csv !== undefined) save(csv, () => episodesCsv(evaluation));
  if (report !== undefined && drills) {
    const { drillsReport } = await import("../../evaluate/suites/drill-report.js");
    save(report, () => drillsReport(evaluation, drills, examples, viewerOf(evaluation.game, outcome)));
  } else if (report !== undefined) {
    const { reportHtml } = await import("../../evaluate/report/index.js");
    save(report, () => reportHtml(evaluation, ledger.highlights(), viewerOf(evaluation.game, outcome)));
  }
  outcome.warnings.push(
    ...limitWarnings([...ledger.failedReplays(), ...ledger.highlights()].map(({ replay }) => replay)),
  );
  return {
    ...outcome,
    evaluation: { ...evaluation, episodes: evaluation.episodes.map(({ track: _, ...row }) => row) },
  };
}
