import type { GaugeChart, Readings } from "../../core/gauges.js";
import { legend, type Portions, shareBars, shareOf } from "./charts.js";
import { asPercent } from "./format.js";
import { type Content, html } from "./html.js";
import { card, section } from "./page.js";
import type { Tracked } from "./time-sections.js";
import { meanBreakdown, meanReading } from "./track-means.js";

/** Smaller gaps between two shares are not worth a sentence. */
const LEAST_CONTRAST = 0.05;
const MOST_CONTRASTS = 3;

/** One whole, as each policy divides it. */
interface Whole {
  readonly title: string;
  readonly groups: readonly Portions[];
  readonly hasAmounts: boolean;
}

function wholesOf(charts: readonly GaugeChart[], policies: readonly Tracked[]): Whole[] {
  const divide = (partsOf: (policy: Tracked) => Readings): Portions[] =>
    policies.map((policy) => ({ ...policy, parts: partsOf(policy) }));
  const totals = Object.keys(policies[0].tracks[0].breakdowns).map((title) => ({
    title,
    groups: divide(({ tracks }) => meanBreakdown(tracks, title)),
    hasAmounts: true,
  }));
  const times = charts.flatMap(({ overTime, gauges }) => {
    if (overTime === undefined) return [];
    const groups = divide(({ tracks }) =>
      Object.fromEntries(Object.entries(gauges).map(([gauge, label]) => [label, meanReading(tracks, gauge)])),
    );
    return [{ title: overTime, groups, hasAmounts: false }];
  });
  return [...totals, ...times];
}

/** The parts in which one policy's shares are furthest from another's, at most one of each whole. */
function contrasts(wholes: readonly Whole[], policy: number, other: number): string[] {
  const widest = wholes.flatMap(({ title, groups }) => {
    // A policy that had none of a whole has no shares of it to compare.
    if ([policy, other].some((index) => !Object.values(groups[index].parts).some(Boolean))) return [];
    const gaps = Object.keys(groups[policy].parts).map((name) => {
      const [own, theirs] = [policy, other].map((index) => shareOf(groups[index].parts, name));
      const text = `${name.toLowerCase()} ${asPercent(own)} against ${asPercent(theirs)} (${title.toLowerCase()})`;
      return { gap: Math.abs(own - theirs), text };
    });
    return gaps.sort((a, b) => b.gap - a.gap).slice(0, 1);
  });
  return widest
    .filter(({ gap }) => gap >= LEAST_CONTRAST)
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MOST_CONTRASTS)
    .map(({ text }) => text);
}

function contrastList(wholes: readonly Whole[], policies: readonly Tracked[]): Content {
  const best = policies.reduce((top, { score }, index) => (score > policies[top].score ? index : top), 0);
  const items = policies.flatMap(({ label }, index) => {
    const found = contrasts(wholes, index, best);
    return found.length === 0
      ? []
      : [html`<li><b>${label}</b> differs most from ${policies[best].label} in: ${found.join("; ")}.</li>`];
  });
  return items.length > 0 && html`<ul class="card contrasts">${items}</ul>`;
}

export function economySection(charts: readonly GaugeChart[], policies: readonly Tracked[]): Content {
  if (policies.length === 0) return false;
  const wholes = wholesOf(charts, policies);
  const cards = wholes.map(({ title, groups, hasAmounts }) => card(title, shareBars(groups, hasAmounts)));
  return section(
    "Economy",
    "Each part's share of its whole and, in grey, its mean amount in an episode.",
    html`${contrastList(wholes, policies)}${legend(policies)}<div class="columns">${cards}</div>`,
  );
}
