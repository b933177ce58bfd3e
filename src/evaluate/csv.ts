import { type TextUsage, totalUsage } from "../runtime/usage.js";
import type { EpisodeRow, Evaluation } from "./results.js";
import { suiteLabel } from "./suites/words.js";

type Cell = string | number | null | undefined;
type Columns = Readonly<Record<string, (row: EpisodeRow, evaluation: Evaluation) => Cell>>;

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
function encode(cell: Cell): string {
  if (typeof cell !== "string") return `${cell ?? ""}`;
  const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function csvText(rows: readonly (readonly Cell[])[]): string {
  return rows.map((cells) => `${cells.map(encode).join(",")}\n`).join("");
}

const COLUMNS: Columns = {
  policy: (row) => row.spec,
  map: (row) => row.map,
  seed: (row) => row.seed,
  score: (row) => row.score,
  steps: (row) => row.steps,
  hash: (row) => row.hash,
  kind: (row) => row.kind,
  lineup: (row) => row.lineup,
  opponent: ({ opponent }, { policies }) => (opponent === undefined ? null : policies[opponent].spec),
  failure: (row) => row.failure?.kind,
  message: (row) => row.failure?.message,
  version: (_, evaluation) => evaluation.version,
  opponent_score: (row) => row.opponentScore,
  rival_failure: (row) => row.rivalFailure?.kind,
  rival_message: (row) => row.rivalFailure?.message,
};

const USAGE_COLUMNS: Readonly<Record<string, (usage: TextUsage) => number>> = {
  decisions: (usage) => usage.decisions,
  wasted_decisions: (usage) => usage.wastedDecisions,
  refused_commands: (usage) => usage.refusedCommands,
  calls: (usage) => usage.calls,
  input_tokens: (usage) => usage.inputTokens,
  output_tokens: (usage) => usage.outputTokens,
  spent_calls: ({ spent }) => spent.calls,
  spent_input_tokens: ({ spent }) => spent.inputTokens,
  spent_output_tokens: ({ spent }) => spent.outputTokens,
};

/** There are none unless some episode has a value for them. */
function usageColumns({ episodes }: Evaluation, key: "usage" | "opponentUsage", prefix = ""): Columns {
  if (!episodes.some((row) => row[key])) return {};
  return Object.fromEntries(
    Object.entries(USAGE_COLUMNS).map(([name, read]) => [
      prefix + name,
      (row: EpisodeRow) => row[key] && read(totalUsage(row[key])),
    ]),
  );
}

function drillColumns({ drills }: Evaluation): Columns {
  if (drills === undefined) return {};
  return {
    suite: () => drills.name,
    case: (row) => row.case,
    verdict: (row) => drills.results.find(({ name }) => name === row.case)?.policies[row.policy ?? 0].verdict,
    happened: (row) => row.happened,
  };
}

function suiteColumns({ suite }: Evaluation): Columns {
  return suite ? { suite: () => suiteLabel(suite), case: (row) => row.case } : {};
}

/** A heading, then one line an episode. */
export function episodesCsv(evaluation: Evaluation): string {
  const columns = {
    ...COLUMNS,
    ...suiteColumns(evaluation),
    ...drillColumns(evaluation),
    ...usageColumns(evaluation, "usage"),
    ...usageColumns(evaluation, "opponentUsage", "opponent_"),
  };
  const rows = evaluation.episodes.map((row) => Object.values(columns).map((column) => column(row, evaluation)));
  return csvText([Object.keys(columns), ...rows]);
}
