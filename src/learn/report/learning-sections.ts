import { type Curve, legend, lineChart } from "../../evaluate/report/charts.js";
import { asDuration, asScore } from "../../evaluate/report/format.js";
import { html, type Markup } from "../../evaluate/report/html.js";
import { card, section, table } from "../../evaluate/report/page.js";
import { type MetricsLine, type RunRecord, shownExams } from "../run/record.js";
import { levelCurve, pointsOf, roundAxes, stretchesOf, titleOf, validationCurve } from "./rounds.js";

function chartCard(title: string, curves: readonly Curve[], run: RunRecord): Markup {
  return card(title, [lineChart(title, curves, roundAxes(run)), curves.length > 1 && legend(curves)]);
}

function validationCurves(run: RunRecord): Curve[] {
  return [
    validationCurve("Trained", 0, run.metrics, ({ score }) => score),
    ...Object.entries(run.baselines).map(([label, score], at) => levelCurve(label, at + 1, score, run)),
  ];
}

function validationNote({ exams, scenarios, standings, opponents = [] }: RunRecord): string {
  const opening = `Validation is the mean score on fixed seeds${scenarios ? ` of all ${scenarios.length} scenarios` : ""}`;
  if (standings === undefined)
    return `${opening}${exams.length > 1 && !scenarios ? `, under ${exams.join(" and ")}` : ""}. `;
  if (opponents.length > 0) return `${opening}, against ${opponents.join(" and ")}. `;
  return `${opening}, against past selves. They grow stronger too, so only the rating shows progress. `;
}

function stagesCard(run: RunRecord): Markup {
  const rows = stretchesOf(run.metrics).map(({ stage, first, last }, at) => [
    `${at + 1}. ${stage}`,
    first === last.round ? first : `${first} to ${last.round}`,
    asScore(last.score),
    asDuration(last.seconds),
  ]);
  return card("Stages", table(["Stage", `${roundAxes(run).xLabel}s`, "Last score", "Ends at"], rows));
}

export function learningSection(run: RunRecord): Markup {
  const { metrics, exams, baselines } = run;
  const training = { label: "Training", colour: 0, points: pointsOf(metrics, ({ score }) => score) };
  const latest = metrics.findLast(({ validation }) => validation)?.validation?.exams ?? [];
  const shown = run.scenarios && !run.standings ? shownExams(latest) : [...exams.keys()];
  const byExam = shown.map((exam, at) => validationCurve(exams[exam], at, metrics, (scores) => scores.exams[exam]));
  const which =
    shown.length < exams.length ? `on the ${shown.length} hardest of ${exams.length} exams` : "on each exam";
  const note = [
    validationNote(run),
    Object.keys(baselines).length > 0 && "Dashed lines are scripted policies on the same seeds. ",
    "Training is the mean score of the episodes that were learned from. ",
    stretchesOf(metrics).length > 1 && "It may fall at an upright line, where a new stage begins.",
  ];
  return section(
    "Learning",
    note,
    html`<div class="cards wide">${chartCard("Validation score", validationCurves(run), run)}
${chartCard("Training score", [training], run)}
${exams.length > 1 && chartCard(`Validation score ${run.standings ? "against each opponent" : which}`, byExam, run)}${stagesCard(run)}</div>`,
  );
}

export function figuresSection(run: RunRecord): Markup {
  const { metrics } = run;
  const figureCard = (label: string, read: (line: MetricsLine, at: number) => number | undefined): Markup =>
    chartCard(label, [{ label, colour: 0, points: pointsOf(metrics, read) }], run);
  const names = new Set(metrics.flatMap(({ figures }) => Object.keys(figures)));
  const cards = [
    ...[...names].map((name) => figureCard(titleOf(name), ({ figures }) => figures[name])),
    figureCard("Agent-steps a second", ({ steps, seconds }, at) => steps / (seconds - (metrics[at - 1]?.seconds ?? 0))),
  ];
  const note = "The other numbers of metrics.jsonl. The speed counts the time spent on validation too.";
  return section("Figures", note, html`<div class="cards many">${cards}</div>`);
}
