import { type Curve, legend, lineChart } from "../../evaluate/report/charts.js";
import { asDuration, asScore } from "../../evaluate/report/format.js";
import { html, type Markup } from "../../evaluate/report/html.js";
import { card, section, table } from "../../evaluate/report/page.js";
import type { MetricsLine, RunRecord, Validation } from "../run/record.js";
import { pointsOf, roundAxes, stretchesOf, titleOf } from "./rounds.js";

/** More dots would hide their line. */
const MOST_DOTS = 30;

function chartCard(title: string, curves: readonly Curve[], run: RunRecord): Markup {
  return card(title, [lineChart(title, curves, roundAxes(run)), curves.length > 1 && legend(curves)]);
}

function validationCurve(
  label: string,
  colour: number,
  metrics: readonly MetricsLine[],
  read: (validation: Validation) => number,
): Curve {
  const points = pointsOf(metrics, ({ validation }) => validation && read(validation));
  return { label, colour, points, dotted: points.length <= MOST_DOTS };
}

function validationCurves({ metrics, baselines }: RunRecord): Curve[] {
  const ends = [0, metrics[metrics.length - 1].round];
  return [
    validationCurve("Trained", 0, metrics, ({ score }) => score),
    ...Object.entries(baselines).map(([label, y], at) => ({
      label,
      colour: at + 1,
      dashed: true,
      points: ends.map((x) => ({ x, y })),
    })),
  ];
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
  const byExam = exams.map((label, exam) => validationCurve(label, exam, metrics, (scores) => scores.exams[exam]));
  const note = [
    `Validation is the mean score on fixed seeds${exams.length > 1 ? `, under ${exams.join(" and ")}` : ""}. `,
    Object.keys(baselines).length > 0 && "Dashed lines are scripted policies on the same seeds. ",
    "Training is the mean score of the episodes that were learned from. ",
    stretchesOf(metrics).length > 1 && "It may fall at an upright line, where a new stage begins.",
  ];
  return section(
    "Learning",
    note,
    html`<div class="cards wide">${chartCard("Validation score", validationCurves(run), run)}
${chartCard("Training score", [training], run)}
${exams.length > 1 && chartCard("Validation score on each exam", byExam, run)}${stagesCard(run)}</div>`,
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
