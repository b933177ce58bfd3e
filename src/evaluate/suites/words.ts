// What the terminal and the report both say of a suite's result.
import { counted } from "../../core/words.js";
import { asScore } from "../report/format.js";
import type { BaselineResult, CaseResult, Evaluation, Interval, PolicyResult, SuiteResult } from "../results.js";

/** Intervals for more policies than this would make the table of cases too wide to read. */
const MOST_WITH_INTERVALS = 2;

export const SAME_SCORES = "the scores are the same";

export const NOT_CITABLE = "This is only a part of the suite, so do not cite it or compare it with published scores.";

/** Wherever a partial result goes, its name says so. */
export function suiteLabel({ name, citable }: SuiteResult): string {
  return citable ? name : `${name} (incomplete)`;
}

/** A baseline's name is in brackets, since a policy may have the same. */
export function baselineLabel(spec: string): string {
  return `[${spec}]`;
}

export function baselineNote({ about, readsState }: BaselineResult): string {
  return `${about}.${readsState ? " Reads the state." : ""}`;
}

function citation(
  title: string,
  suite: SuiteResult,
  { spec, score, readsState, failed, episodes }: PolicyResult,
): string {
  return [
    `${spec} scores ${asScore(score.mean)} (95% interval ${asScore(score.low)} to ${asScore(score.high)}) on Marchland's ${title} suite ${suite.name}.`,
    ...(readsState ? ["It reads the state."] : []),
    ...(failed > 0 ? [`It failed in ${failed} of ${counted(episodes, "episode")}, which score 0.`] : []),
  ].join(" ");
}

/** What a paper may say of each policy. */
export function citations(title: string, { suite, policies }: Evaluation): string[] {
  return suite?.citable ? policies.map((policy) => citation(title, suite, policy)) : [];
}

function caseRow({ name, policies, baselines }: CaseResult): string[] {
  const [{ episodes }] = policies;
  const cell = ({ mean, low, high }: Interval, hasInterval: boolean): string =>
    episodes === 0 ? "-" : `${asScore(mean)}${hasInterval ? ` (${asScore(low)} to ${asScore(high)})` : ""}`;
  return [
    name,
    `${episodes}`,
    ...policies.map(({ score }) => cell(score, policies.length <= MOST_WITH_INTERVALS)),
    ...baselines.map(({ score }) => cell(score, false)),
  ];
}

/** A heading, and a row a case. */
export function caseTable({ cases }: SuiteResult): string[][] {
  const [{ policies, baselines }] = cases;
  const heading = [
    "Case",
    "Seeds",
    ...policies.map(({ spec }) => spec),
    ...baselines.map(({ spec }) => baselineLabel(spec)),
  ];
  return [heading, ...cases.map(caseRow)];
}
