import { counted } from "../core/words.js";
import { PATIENCE } from "../evaluate/ledger.js";
import { asGap, asScore, asWhole } from "../evaluate/report/format.js";
import {
  type Difference,
  type Evaluation,
  failuresOf,
  type Interval,
  type PolicyResult,
  type PolicyTotals,
  type RoundRobin,
  type SuiteResult,
  type TeamResult,
} from "../evaluate/results.js";
import {
  baselineLabel,
  baselineNote,
  caseTable,
  citations,
  NOT_CITABLE,
  suiteLabel,
} from "../evaluate/suites/words.js";
import { nonsenseText, spendingText, USAGE_HEADS, usageCells, WASTED } from "../evaluate/usage-words.js";
import { drillLines } from "./drill-text.js";
import { printable, table, tracebackLines } from "./output.js";

const FAILURES_LISTED = 20;
const POLICY_HEADS = ["Policy", "Score", "95% interval", "Episodes", "Failed"];
const GAP_HEADS = ["Difference", "Mean", "95% interval", "Verdict"];

const section = (heading: readonly string[], rows: readonly string[][]): string[] =>
  rows.length === 0 ? [] : ["", ...table([heading, ...rows])];

function cells({ mean, low, high }: Interval, show: (value: number) => string): string[] {
  return [show(mean), `${show(low)} to ${show(high)}`];
}

function policyRow({ spec, score, episodes, failed, readsState }: PolicyResult): string[] {
  const estimate = episodes === 0 ? ["-", "-"] : cells(score, asScore);
  return [spec, ...estimate, `${episodes}`, `${failed}`, readsState ? "reads the state" : ""];
}

function gapRow(gap: Difference): string[] {
  return [`${gap.first} - ${gap.second}`, ...cells(gap, asGap), gap.verdict];
}

function teamLines(team: TeamResult): string[] {
  const rows = team.replacements.map(({ spec, replaced, score, failed, value }) => [
    `${replaced} of ${spec}`,
    asScore(score.mean),
    `${failed}`,
    ...cells(value, asGap),
    failed === team.episodes && failed > 0 ? "it failed in every episode" : value.verdict,
  ]);
  return [
    ...section(["Team", "Score", "95% interval", "Episodes", "Failed"], [policyRow(team)]),
    ...section(["Replaced by", "Score", "Failed", "Value", "95% interval", "Verdict"], rows),
  ];
}

function roundRobinLines({ ratings, table: scores }: RoundRobin): string[] {
  const rows = ratings.map(({ spec, rating }, row) => [
    spec,
    ...cells(rating, asWhole),
    ...scores[row].map((score) => (score === null ? "-" : asScore(score))),
  ]);
  return section(["Policy", "Rating", "95% interval", ...ratings.map(({ spec }) => `v ${spec}`)], rows);
}

function usageLines(usage: readonly PolicyTotals[]): string[] {
  const hasWaste = usage.some(({ wastedDecisions }) => wastedDecisions > 0);
  const notes = [hasWaste ? WASTED : undefined, ...usage.map(nonsenseText), ...usage.map(spendingText)];
  const lines = notes.filter((note) => note !== undefined).map(printable);
  return [...section(USAGE_HEADS, usage.map(usageCells)), ...(lines.length > 0 ? ["", ...lines] : [])];
}

function suiteLines(title: string, evaluation: Evaluation, suite: SuiteResult): string[] {
  const { policies, differences, episodes, planned } = evaluation;
  const baselines = suite.baselines.map((each) => [
    baselineLabel(each.spec),
    ...cells(each.score, asScore),
    baselineNote(each),
  ]);
  const gaps = [...differences, ...suite.differences.map((gap) => ({ ...gap, second: baselineLabel(gap.second) }))];
  const [heading, ...cases] = caseTable(suite);
  const comparisons = [
    ...section(["Baseline", "Score", "95% interval", "What it is"], baselines),
    ...section(GAP_HEADS, gaps.map(gapRow)),
    ...section(heading, cases.length > 1 ? cases : []),
  ];
  const ending = suite.citable
    ? citations(title, evaluation).map((line) => `To cite: ${printable(line)}`)
    : [`Interrupted after ${episodes.length} of ${planned} episodes. ${NOT_CITABLE}`];
  return [
    `${title}, suite ${suiteLabel(suite)}: ${counted(suite.cases.length, "case")}, ${counted(episodes.length, "episode")}`,
    ...section(POLICY_HEADS, policies.map(policyRow)),
    ...(policies[0].episodes > 0 ? comparisons : []),
    ...usageLines(evaluation.usage ?? []),
    "",
    evaluation.method,
    ...ending,
  ];
}

export function evaluationLines(title: string, evaluation: Evaluation): string[] {
  if (evaluation.drills)
    return [...drillLines(title, evaluation, evaluation.drills), ...usageLines(evaluation.usage ?? [])];
  if (evaluation.suite) return suiteLines(title, evaluation, evaluation.suite);
  const { policies, differences, team, roundRobin, episodes, seeds, maps, planned } = evaluation;
  const where = maps.length === 0 ? "generated maps" : counted(maps.length, "map");
  const measured = policies[0].episodes > 0 ? differences : [];
  const interruption = `Interrupted after ${episodes.length} of ${planned} episodes. The figures cover the maps and seeds that every policy finished.`;
  return [
    `${title}, ${counted(seeds.length, "seed")} on ${where}: ${counted(episodes.length, "episode")}`,
    ...section(POLICY_HEADS, policies.map(policyRow)),
    ...section(GAP_HEADS, measured.map(gapRow)),
    ...(team ? teamLines(team) : []),
    ...(roundRobin ? roundRobinLines(roundRobin) : []),
    ...usageLines(evaluation.usage ?? []),
    "",
    evaluation.method,
    ...(evaluation.interrupted ? [interruption] : []),
  ];
}

export function failureLines({ episodes }: Evaluation): string[] {
  const failures = episodes.flatMap(failuresOf);
  const played = failures.filter(({ kind }) => kind !== "skipped");
  const skipped = failures.filter(({ kind }) => kind === "skipped").map(({ policy }) => policy);
  const unlisted = played.length - FAILURES_LISTED;
  const errorLine = (line: string): string => `error: ${printable(line)}`;
  const listed = played.slice(0, FAILURES_LISTED).flatMap(({ message, replay, traceback }, at) => [
    errorLine(message + (replay ? ` (replay: ${replay})` : "")),
    // Episodes mostly fail in one way, and its traceback is shown once.
    ...(played.findIndex((each) => each.traceback === traceback) === at ? tracebackLines(traceback) : []),
  ]);
  const rest = [
    ...(unlisted > 0 ? [`${counted(unlisted, "more episode")} failed. --json and --csv list them all.`] : []),
    ...[...new Set(skipped)].map((spec) => {
      const others = counted(skipped.filter((policy) => policy === spec).length, "more episode");
      return `The policy "${spec}" hung or crashed in each of its first ${PATIENCE} episodes. Not played, and counted as failed: ${others}. If it is only slow, raise --timeout.`;
    }),
  ];
  return [...listed, ...rest.map(errorLine)];
}
