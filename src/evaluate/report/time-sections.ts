import type { GaugeChart } from "../../core/gauges.js";
import type { EpisodeRow, Evaluation } from "../results.js";
import { type Curve, type Keyed, key, legend, lineChart } from "./charts.js";
import { asAmount, asPercent } from "./format.js";
import { type Content, html, type Markup } from "./html.js";
import { card, section } from "./page.js";
import { spreadOverTime, stepsOf } from "./track-means.js";
import type { Track } from "./tracker.js";

/** A policy with the tracks of its episodes, of which there is at least one. */
export interface Tracked extends Keyed {
  readonly score: number;
  readonly tracks: readonly Track[];
}

/** A track follows agent 0, which in a match may be either rival's. It says little about one member of a mixed team. */
function follows({ kind, policy, opponent, lineup }: EpisodeRow, index: number, spec: string): boolean {
  if (kind === "match") return (policy === index || opponent === index) && lineup.startsWith(`${spec} v `);
  return kind === "solo" && policy === index;
}

/** Episodes that failed stop short, and are left out. */
export function trackedPolicies({ policies, episodes }: Evaluation): Tracked[] {
  const whole = episodes.filter(({ failure }) => failure === undefined);
  return policies
    .map(({ spec, score }, index) => ({
      label: spec,
      colour: index,
      score: score.mean,
      tracks: whole.flatMap((row) => (follows(row, index, spec) && row.track !== undefined ? [row.track] : [])),
    }))
    .filter(({ tracks }) => tracks.length > 0);
}

function drawChart({ title, unit }: GaugeChart, curves: readonly Curve[], reach?: number): Markup {
  return lineChart(title, curves, { xLabel: "Step", format: unit === "share" ? asPercent : asAmount, reach });
}

function curveOf({ label, colour, tracks }: Tracked, gauge: string, all: readonly Tracked[]): Curve {
  return { label, colour, points: spreadOverTime(tracks, gauge, stepsOf(all.flatMap((policy) => policy.tracks))) };
}

function withoutBand(curve: Curve): Curve {
  return { ...curve, points: curve.points.map(({ x, y }) => ({ x, y })) };
}

export function territorySection([chart]: readonly GaugeChart[], policies: readonly Tracked[]): Content {
  if (chart === undefined || policies.length === 0) return false;
  const [[own], ...rivals] = Object.entries(chart.gauges);
  const everyCurve = policies.flatMap((policy) =>
    Object.keys(chart.gauges).map((gauge) => curveOf(policy, gauge, policies)),
  );
  const reach = Math.max(...everyCurve.flatMap(({ points }) => points.map(({ y, high = y }) => Math.max(y, high))));
  const each = policies.map((policy) => {
    const dashed = rivals.map(([gauge, label]) => ({
      ...withoutBand(curveOf(policy, gauge, policies)),
      label,
      dashed: true,
    }));
    return card(key(policy), drawChart(chart, [curveOf(policy, own, policies), ...dashed], reach));
  });
  const means = policies.map((policy) => withoutBand(curveOf(policy, own, policies)));
  const together = policies.length > 1 && card("All together", drawChart(chart, means, reach));
  const note = `${chart.title}: the mean, and a band that holds the middle 80% of the episodes. ${rivals.map(([, label]) => `Dashed: ${label}. `).join("")}An episode that ends early keeps its last value; one that fails is left out.`;
  return section("Territory over time", note, html`<div class="cards">${together}${each}</div>`);
}

/** Every other gauge, a small chart each, so that policies can be compared on it. */
export function gaugesSection([, ...charts]: readonly GaugeChart[], policies: readonly Tracked[]): Content {
  if (charts.length === 0 || policies.length === 0) return false;
  const cards = charts.flatMap((chart) => {
    const gauges = Object.entries(chart.gauges);
    return gauges.map(([gauge, label]) => {
      const curves = policies.map((policy) => withoutBand(curveOf(policy, gauge, policies)));
      const moves = curves.some(({ points }) => points.some(({ y }) => y !== 0));
      const title = html`${chart.title} <small>${gauges.length > 1 && label}</small>`;
      return moves && card(title, drawChart(chart, curves));
    });
  });
  const note = "The mean of every other gauge that ever leaves zero.";
  return section("More over time", note, html`${legend(policies)}<div class="cards many">${cards}</div>`);
}
