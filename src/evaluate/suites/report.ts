import { whiskerPlot } from "../report/charts.js";
import { asGap, asScore } from "../report/format.js";
import { type Content, html, type Markup } from "../report/html.js";
import { card, section, table } from "../report/page.js";
import type { Difference, Evaluation, Interval, SuiteResult } from "../results.js";
import { nonsenseText } from "../usage-words.js";
import { baselineLabel, baselineNote, caseTable, citations, NOT_CITABLE, SAME_SCORES } from "./words.js";

/** The one of the report's colours that has no hue. */
const BASELINE_COLOUR = 4;

interface Scored {
  readonly spec: string;
  readonly score: Interval;
}

function scorePlot(policies: readonly Scored[], baselines: readonly Scored[]): Markup {
  const rows = [
    ...policies.map(({ spec, score }, colour) => ({ label: spec, colour, ...score })),
    ...baselines.map(({ spec, score }) => ({ label: baselineLabel(spec), colour: BASELINE_COLOUR, ...score })),
  ];
  return whiskerPlot(
    rows.sort((a, b) => b.mean - a.mean),
    asScore,
  );
}

/** The lines that head a suite's report. */
export function suiteVerdicts(title: string, evaluation: Evaluation, suite: SuiteResult): Markup {
  const scores = suite.citable
    ? citations(title, evaluation)
    : [html`<b>Interrupted after ${evaluation.episodes.length} of ${evaluation.planned} episodes.</b> ${NOT_CITABLE}`];
  const lines = [...scores, ...(evaluation.usage ?? []).map(nonsenseText)];
  return html`<ul class="card verdicts">${lines.map((line) => line && html`<li>${line}</li>`)}</ul>`;
}

export function baselinesSection({ policies, differences, method }: Evaluation, suite: SuiteResult): Content {
  if (policies[0].episodes === 0) return false;
  const doubtOf = ({ verdict }: Difference): string => (verdict === SAME_SCORES ? " (the same)" : " (not clear)");
  const whisker = (gap: Difference, second: string) => ({
    ...gap,
    label: `${gap.first} − ${second}${gap.real ? "" : doubtOf(gap)}`,
    colour: policies.findIndex(({ spec }) => spec === gap.first),
  });
  const gaps = [
    ...differences.map((gap) => whisker(gap, gap.second)),
    ...suite.differences.map((gap) => whisker(gap, baselineLabel(gap.second))),
  ];
  const notes = suite.baselines.map((baseline) => [baselineLabel(baseline.spec), baselineNote(baseline)]);
  return section(
    "Beside the baselines",
    `The baselines are in brackets. ${method}`,
    html`<div class="cards wide">${card("Score", scorePlot(policies, suite.baselines))}
${card("Differences on the same seeds", whiskerPlot(gaps, asGap))}</div>
<div class="card">${table(["Baseline", "What it is"], notes)}</div>`,
  );
}

export function casesSection(suite: SuiteResult): Content {
  const played = suite.cases.filter(({ policies }) => policies[0].episodes > 0);
  if (suite.cases.length === 1 || played.length === 0) return false;
  const [heading, ...rows] = caseTable(suite);
  const plots = played.map(({ name, about, policies, baselines }) =>
    card(html`${name} <small>${about}</small>`, scorePlot(policies, baselines)),
  );
  return section(
    "Case by case",
    "Each case is one config, on seeds of its own.",
    html`<div class="card">${table(heading, rows)}</div><div class="cards many">${plots}</div>`,
  );
}
