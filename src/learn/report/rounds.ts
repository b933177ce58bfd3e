import type { Axes, Curve } from "../../evaluate/report/charts.js";
import { asAmount } from "../../evaluate/report/format.js";
import { findAlgorithm } from "../algorithms.js";
import type { MetricsLine, RunRecord, Validation } from "../run/record.js";

/** More would add to the file, and not to the picture. */
const MOST_POINTS = 200;
/** More dots would hide their line. */
const MOST_DOTS = 30;
const LEAST_PLAIN_TICK = 0.0001;

/** Rounds in a row that were played at one stage. */
export interface Stretch {
  readonly stage: string;
  readonly first: number;
  last: MetricsLine;
}

export function stretchesOf(metrics: readonly MetricsLine[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const line of metrics) {
    const latest = stretches.at(-1);
    if (latest?.stage === line.stage) latest.last = line;
    else stretches.push({ stage: line.stage, first: line.round, last: line });
  }
  return stretches;
}

/** "hiddenNodes" as "Hidden nodes". */
export function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** The many zeros of a small loss would not fit beside the axis. */
function asTick(value: number): string {
  return value !== 0 && Math.abs(value) < LEAST_PLAIN_TICK ? value.toExponential() : asAmount(value);
}

/** Rounds along the bottom, and each stage's number where it begins. */
export function roundAxes({ algorithm, metrics }: RunRecord): Axes {
  const marks = stretchesOf(metrics).map(({ first }, at) => ({ x: first, label: String(at + 1) }));
  return {
    xLabel: titleOf(findAlgorithm(algorithm).round),
    format: asTick,
    until: metrics.at(-1)?.round,
    marks: marks.length > 1 ? marks : [],
  };
}

/** Cuts a list into runs of neighbours, few enough to draw. */
export function groupsOf<Item>(items: readonly Item[], most = MOST_POINTS): Item[][] {
  const size = Math.max(1, Math.ceil(items.length / most));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** A value in the rounds that have one. In a long run a point is the mean of some rounds, in a band that holds them. */
export function pointsOf(
  metrics: readonly MetricsLine[],
  read: (line: MetricsLine, at: number) => number | undefined,
): Curve["points"] {
  const points = metrics.map((line, at) => ({ x: line.round, y: read(line, at) ?? Number.NaN }));
  return groupsOf(points.filter(({ y }) => Number.isFinite(y))).map((group) => {
    if (group.length === 1) return group[0];
    const values = group.map(({ y }) => y);
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return { x: group[group.length - 1].x, y: mean, low: Math.min(...values), high: Math.max(...values) };
  });
}

export function validationCurve(
  label: string,
  colour: number,
  metrics: readonly MetricsLine[],
  read: (validation: Validation) => number | undefined,
): Curve {
  const points = pointsOf(metrics, ({ validation }) => validation && read(validation));
  return { label, colour, points, dotted: points.length <= MOST_DOTS };
}

/** A dashed line across the whole run. */
export function levelCurve(label: string, colour: number, y: number, { metrics }: RunRecord): Curve {
  return { label, colour, dashed: true, points: [0, metrics.at(-1)?.round ?? 0].map((x) => ({ x, y })) };
}
