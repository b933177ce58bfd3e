// Ratings over time. An update is a call of the league that found its entrants changed.
import { printable } from "../../../core/words.js";
import { type Axes, type Curve, legend, lineChart } from "../../report/charts.js";
import { asGap, type Format } from "../../report/format.js";
import { type Content, html } from "../../report/html.js";
import { card, section, table } from "../../report/page.js";
import { COLOUR_COUNT } from "../../report/style.js";
import type { Interval } from "../../results.js";
import type { Standing } from "../standings.js";
import { clockOf, dayOf, type SitePage } from "./parts.js";
import { isRanked, type PublicSeason } from "./public-season.js";

/** With more updates than this, their dots would hide the lines. */
const MOST_DOTS = 12;
const MOST_CHANGES = 8;

interface Measure {
  readonly title: string;
  readonly format: Format;
  of(standing: Standing): Interval | undefined;
}

function measuresOf({ ratingName, format }: PublicSeason): Measure[] {
  return [
    { title: ratingName, format, of: ({ rating }) => rating },
    { title: "Value in other teams", format: asGap, of: ({ value }) => value },
  ];
}

function pointsOf({ summary }: PublicSeason, name: string, measure: Measure): Curve["points"] {
  return summary.history.flatMap(({ standings }, x) => {
    const standing = standings.find((each) => each.name === name);
    const interval = standing && isRanked(standing) ? measure.of(standing) : undefined;
    return interval ? [{ x, y: interval.mean, low: interval.low, high: interval.high }] : [];
  });
}

function axesOf({ summary: { history } }: PublicSeason, { format }: Measure): Axes {
  const isOneDay = new Set(history.map(({ date }) => dayOf(date))).size === 1;
  return {
    xLabel: isOneDay ? `Updates on ${dayOf(history[0].date)}, in UTC` : "Updates",
    xFormat: (x) => (isOneDay ? clockOf : dayOf)(history[x].date),
    format,
    isRelative: true,
    until: history.length - 1,
  };
}

function chartOf(season: PublicSeason, measure: Measure, curves: readonly Curve[], marks?: Axes["marks"]): Content {
  const shown = curves.map((curve) => ({
    ...curve,
    dotted: season.summary.history.length <= MOST_DOTS || curve.points.length === 1,
  }));
  return (
    curves.some(({ points }) => points.length > 0) &&
    card(measure.title, [
      lineChart(measure.title, shown, { ...axesOf(season, measure), marks }),
      curves.length > 1 && legend(curves),
    ])
  );
}

function changesCard(page: SitePage): Content {
  const { season } = page;
  const [rating] = measuresOf(season);
  const changes = season.ranked
    .map(({ name, rating: { mean } }) => ({ name, from: pointsOf(season, name, rating).at(0)?.y ?? mean, to: mean }))
    .filter(({ from, to }) => season.format(to) !== season.format(from))
    .sort((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from))
    .slice(0, MOST_CHANGES);
  const rows = changes.map(({ name, from, to }) => [
    page.entrant(name),
    html`<span class="change"><b>${to > from && "+"}${season.format(to - from)}</b> <small>from ${season.format(from)}</small></span>`,
  ]);
  return rows.length > 0 && card("Largest changes since entering", table(["Entrant", "Change"], rows));
}

export function historySection(page: SitePage): Content {
  const { season } = page;
  const { ranked, summary } = season;
  if (ranked.length === 0) return false;
  const title = "Ratings over time";
  if (summary.history.length < 2)
    return !summary.ended && section(title, "A chart appears here once the entrants have changed.", false);
  const leaders = ranked.slice(0, COLOUR_COUNT);
  const charts = measuresOf(season).map((measure) => {
    const curves = leaders.map(({ name }, colour) => ({
      label: printable(name),
      colour,
      points: pointsOf(season, name, measure).map(({ x, y }) => ({ x, y })),
    }));
    return chartOf(season, measure, curves);
  });
  const whose = leaders.length < ranked.length ? `The first ${leaders.length}` : "The entrants";
  return section(
    title,
    `${whose}, after each update of the league. Each entrant's page has its own line, with its interval.`,
    html`<div class="cards wide">${charts}${changesCard(page)}</div>`,
  );
}

/** The cards of one entrant's charts. */
export function entrantCharts(season: PublicSeason, name: string, marks: Axes["marks"]): Content[] {
  return measuresOf(season).map((measure) => {
    const points = pointsOf(season, name, measure);
    return points.length > 1 && chartOf(season, measure, [{ label: printable(name), colour: 0, points }], marks);
  });
}
