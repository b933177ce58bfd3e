import type { Interval } from "../results.js";
import { asAmount, asPercent, type Format } from "./format.js";
import { type Content, html, type Markup } from "./html.js";
import { type Scale, scaleFor } from "./scale.js";
import { COLOUR_COUNT } from "./style.js";

/** Something drawn in the colour of its place in a list. */
export interface Keyed {
  readonly label: string;
  readonly colour: number;
}

export interface Curve extends Keyed {
  /** A band is drawn from `low` to `high`. */
  readonly points: readonly { x: number; y: number; low?: number; high?: number }[];
  readonly dashed?: boolean;
  /** Marks each point, for a curve that was measured too seldom to be read between them. */
  readonly dotted?: boolean;
}

export interface Whisker extends Keyed, Interval {}

export interface Portions extends Keyed {
  readonly parts: Readonly<Record<string, number>>;
}

/** The plot of a line chart, within its view box. */
const PLOT = { left: 42, top: 8, width: 304, height: 160 };
const VIEW_BOX = "0 0 360 204";
const LABEL_GAP = 6;
const LINE_HEIGHT = 17;
/** Of marks that lie closer than this, only the last is labelled. */
const MARK_GAP = 10;

export const ink = (colour: number): string => `ink${colour % COLOUR_COUNT}`;
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** A label after a dot of its colour. */
export function key({ label, colour }: Keyed): Markup {
  return html`<span class="key"><i class="${ink(colour)}"></i>${label}</span>`;
}

export function legend(items: readonly Keyed[]): Markup {
  return html`<p class="legend">${items.map(key)}</p>`;
}

export interface Axes {
  readonly xLabel: string;
  readonly format: Format;
  /** The upright axis reaches at least this, so that neighbouring charts can share it. */
  readonly reach?: number;
  /** Whether the upright axis may leave out zero, as for ratings, which have no true zero. */
  readonly isRelative?: boolean;
  /** The level axis reaches at least this. */
  readonly until?: number;
  /** Names the level axis's whole numbers, as with dates. */
  readonly xFormat?: Format;
  /** Upright lines, each with a short label above the plot. */
  readonly marks?: readonly { x: number; label: string }[];
}

/** Where values lie in a chart's view box. */
interface Plot {
  toX(x: number): string;
  toY(y: number): string;
  /** Draws the axes under `shapes`. */
  draw(title: string, shapes: Content): Markup;
}

function plotOf(across: Scale, up: Scale, { xLabel, format, xFormat = asAmount, marks = [] }: Axes): Plot {
  const toX = (x: number): string => (PLOT.left + PLOT.width * across.place(x)).toFixed(1);
  const toY = (y: number): string => (PLOT.top + PLOT.height * (1 - up.place(y))).toFixed(1);
  const bottom = PLOT.top + PLOT.height;
  const rules = up.ticks.map(
    (
      tick,
    ) => html`<line class="rule" x1="${PLOT.left}" x2="${PLOT.left + PLOT.width}" y1="${toY(tick)}" y2="${toY(tick)}"/>
<text class="end" x="${PLOT.left - LABEL_GAP}" y="${toY(tick)}">${format(tick)}</text>`,
  );
  const uprights = marks.map(({ x, label }, at) => {
    const hasRoom =
      at === marks.length - 1 || PLOT.width * (across.place(marks[at + 1].x) - across.place(x)) >= MARK_GAP;
    return html`<line class="reference mark" x1="${toX(x)}" x2="${toX(x)}" y1="${PLOT.top}" y2="${bottom}"/>
${hasRoom && html`<text class="mark" x="${toX(x)}" y="${PLOT.top - LABEL_GAP / 2}">${label}</text>`}`;
  });
  return {
    toX,
    toY,
    draw: (title, shapes) => html`<svg viewBox="${VIEW_BOX}" role="img" aria-label="${title}">
${rules}${uprights}
${across.ticks.map((tick) => html`<text x="${toX(tick)}" y="${bottom + LINE_HEIGHT}">${xFormat(tick)}</text>`)}
<text x="${PLOT.left + PLOT.width / 2}" y="${bottom + 2 * LINE_HEIGHT}">${xLabel}</text>
${shapes}</svg>`,
  };
}

/** The level axis counts steps or rounds, from 0 to the last of them. */
function plotOverTime(curves: readonly Curve[], axes: Axes): Plot {
  const points = curves.flatMap((curve) => curve.points);
  const lastX = points.reduce((most, { x }) => Math.max(most, x), axes.until ?? 0) || 1;
  const ticks = scaleFor([0, lastX]).ticks.filter((tick) => tick <= lastX && Number.isInteger(tick));
  const ends = axes.isRelative ? [] : [0, axes.reach ?? 0];
  const up = scaleFor([...ends, ...points.flatMap(({ y, low = y, high = y }) => [y, low, high])]);
  return plotOf({ ticks, place: (x) => x / lastX }, up, axes);
}

function bandOutline({ toX, toY }: Plot, points: Curve["points"]): string[] {
  const upper = points.map(({ x, y, high = y }) => `${toX(x)},${toY(high)} `);
  return [...upper, ...points.map(({ x, y, low = y }) => `${toX(x)},${toY(low)} `).reverse()];
}

function dots({ toX, toY }: Plot, { points, colour, label }: Curve): Markup[] {
  return points.map(
    ({ x, y }) =>
      html`<circle class="dot ${ink(colour)}" cx="${toX(x)}" cy="${toY(y)}" r="4"><title>${label}</title></circle>`,
  );
}

/** A curve of one point is drawn as a dot. */
export function lineChart(title: string, curves: readonly Curve[], axes: Axes): Markup {
  const plot = plotOverTime(curves, axes);
  const bands = curves.map(
    ({ points, colour }) =>
      points.some(({ low }) => low !== undefined) &&
      html`<polygon class="band ${ink(colour)}" points="${bandOutline(plot, points)}"/>`,
  );
  const lines = curves.map((curve) => {
    const { points, colour, label, dashed, dotted = points.length === 1 } = curve;
    return html`<polyline class="curve ${ink(colour)} ${dashed && "dashed"}" points="${points.map(({ x, y }) => `${plot.toX(x)},${plot.toY(y)} `)}"><title>${label}</title></polyline>${dotted && dots(plot, curve)}`;
  });
  return plot.draw(title, [bands, lines]);
}

/** The bands of some curves, solid and without their lines. */
export function areaChart(title: string, curves: readonly Curve[], axes: Axes): Markup {
  const plot = plotOverTime(curves, axes);
  const areas = curves.map(
    ({ points, colour, label }) =>
      html`<polygon class="area ${ink(colour)}" points="${bandOutline(plot, points)}"><title>${label}</title></polygon>`,
  );
  return plot.draw(title, areas);
}

/** A dot for each point, on axes that need not take in zero. */
export function scatterChart(title: string, groups: readonly Curve[], axes: Axes): Markup {
  const points = groups.flatMap((group) => group.points);
  const plot = plotOf(scaleFor(points.map(({ x }) => x)), scaleFor(points.map(({ y }) => y)), axes);
  return plot.draw(
    title,
    groups.map((group) => dots(plot, group)),
  );
}

/** Draws intervals one under another, on one axis. */
export interface WhiskerAxis {
  readonly labels: Markup;
  draw(interval: Interval, className: string): Markup;
}

/** The axis takes in every interval, and `reference`, which is marked. */
export function whiskerAxis(intervals: readonly Interval[], reference?: number): WhiskerAxis {
  const references = reference === undefined ? [] : [reference];
  const scale = scaleFor([...references, ...intervals.flatMap(({ mean, low, high }) => [mean, low, high])]);
  const toX = (value: number): string => percent(scale.place(value));
  const upright = (value: number, style: string): Markup =>
    html`<line class="${style}" x1="${toX(value)}" x2="${toX(value)}" y1="0" y2="100%"/>`;
  const rules = [
    ...scale.ticks.map((tick) => upright(tick, "rule")),
    ...references.map((value) => upright(value, "reference")),
  ];
  return {
    labels: html`<svg class="axis" aria-hidden="true">${scale.ticks.map((tick) => html`<text x="${toX(tick)}" y="${LINE_HEIGHT}">${tick}</text>`)}</svg>`,
    draw: ({ mean, low, high }, className) =>
      html`<svg aria-hidden="true">${rules}<line class="whisker ${className}" x1="${toX(low)}" x2="${toX(high)}" y1="50%" y2="50%"/>
<circle class="dot ${className}" cx="${toX(mean)}" cy="50%" r="5"/></svg>`,
  };
}

/** A dot and an interval a row. The axis takes in `reference`, which is marked. */
export function whiskerPlot(rows: readonly Whisker[], format: Format, reference = 0): Markup {
  const axis = whiskerAxis(rows, reference);
  return html`<div class="whiskers">${rows.map(
    (row) => html`${key(row)}
<span class="value"><b>${format(row.mean)}</b> <small>${format(row.low)} to ${format(row.high)}</small></span>
${axis.draw(row, ink(row.colour))}`,
  )}${axis.labels}</div>`;
}

export function shareOf(parts: Portions["parts"], name: string): number {
  return parts[name] === 0 ? 0 : parts[name] / Object.values(parts).reduce((sum, part) => sum + part);
}

/** For each part of a whole, a bar of its share for each group. Parts that are empty in all groups are left out. */
export function shareBars(groups: readonly Portions[], showAmounts: boolean): Markup {
  const names = Object.keys(groups[0].parts).filter((name) => groups.some(({ parts }) => parts[name] > 0));
  if (names.length === 0) return html`<p class="note">None.</p>`;
  const bar = ({ label, colour, parts }: Portions, name: string): Markup => {
    const share = shareOf(parts, name);
    return html`<svg role="img" aria-label="${label}"><rect class="${ink(colour)}" width="${percent(share)}" height="100%" rx="2"><title>${label}</title></rect></svg>
<span>${asPercent(share)}</span><small>${showAmounts && asAmount(parts[name])}</small>`;
  };
  return html`${names.map(
    (name) =>
      html`<div class="part"><span>${name}</span><div class="bars">${groups.map((group) => bar(group, name))}</div></div>`,
  )}`;
}
