// The standings, with their intervals drawn.
import { ink, whiskerAxis } from "../../report/charts.js";
import { asGap, type Format } from "../../report/format.js";
import { type Content, html, type Markup } from "../../report/html.js";
import { section, table } from "../../report/page.js";
import type { Interval } from "../../results.js";
import type { Standing } from "../standings.js";
import { estimate, type SitePage, tag, words } from "./parts.js";
import { isRanked, placesIn } from "./public-season.js";

interface Row {
  /** An anchor has none. */
  readonly place?: number;
  readonly name: Content;
  readonly interval: Interval;
  readonly episodes?: number;
}

interface Measure {
  readonly head: string;
  readonly format: Format;
  readonly colour: number;
  readonly reference?: number;
}

function ranking(rows: readonly Row[], { head, format, colour, reference }: Measure): Markup {
  const axis = whiskerAxis(
    rows.map(({ interval }) => interval),
    reference,
  );
  const hasCounts = rows.some(({ episodes }) => episodes !== undefined);
  const rowOf = ({ place, name, interval, episodes }: Row): Markup =>
    html`<tr${place === undefined && html` class="anchor"`}><td class="place">${place}</td><td class="name">${name}</td>
<td class="rating">${estimate(interval, format)}</td><td class="interval">${axis.draw(interval, place === undefined ? "anchor" : ink(colour))}</td><td class="count">${episodes}</td></tr>\n`;
  return html`<div class="card"><table class="ranking"><thead><tr><th class="place">#</th><th class="name">Entrant</th>
<th class="rating">${head}</th><th class="interval">${axis.labels}</th><th class="count">${hasCounts && "Episodes"}</th></tr></thead>
<tbody>${[...rows].sort((a, b) => b.interval.mean - a.interval.mean).map(rowOf)}</tbody></table></div>`;
}

function movement(place: number, before: number | undefined): Content {
  if (before === undefined) return tag("new");
  if (before === place) return false;
  const [colour, arrow, way] = place < before ? [2, "▲", "Up"] : [5, "▼", "Down"];
  return html` <small class="${ink(colour)}" title="${way} from place ${before}">${arrow}${Math.abs(before - place)}</small>`;
}

export function standingsSection(page: SitePage): Markup {
  const { summary, ranked, places, ratingName, format } = page.season;
  const earlier = summary.history.at(-2);
  const before = placesIn(earlier?.standings ?? []);
  const rowOf = ({ name, rating, episodes, failed }: Standing): Row => {
    const place = places.get(name) ?? 0;
    const marks = [before.size > 0 && movement(place, before.get(name)), failed > 0 && tag(`${failed} failed`)];
    return { place, name: [page.entrant(name), marks], interval: rating, episodes };
  };
  const anchors = summary.anchors.map(({ name, rating }) => ({ name: page.player(name), interval: rating }));
  if (ranked.length === 0) {
    const invitation = html`No entrant is ranked yet. ${page.about("How it works")} says how to enter.`;
    return section("Standings", "", html`<p class="card">${summary.ended ? "No entrant was ranked." : invitation}</p>`);
  }
  const measure =
    summary.kind === "matches"
      ? "Ratings are on the Elo scale, where a lead of 200 means an expected score of 76%."
      : "Each entrant plays the whole team, and scores from 0 to 1.";
  return section(
    "Standings",
    `${measure} A line is a 95% interval: where two overlap widely, the order could go either way. Built-in policies mark the scale.`,
    ranking([...ranked.map(rowOf), ...anchors], { head: ratingName, format, colour: 0 }),
  );
}

export function valueSection(page: SitePage): Content {
  const valued = page.season.ranked.flatMap((standing) =>
    standing.value ? [{ ...standing, rating: standing.value }] : [],
  );
  if (valued.length === 0) return false;
  const places = placesIn(valued);
  const rows = valued.map(({ name, rating }) => ({
    place: places.get(name),
    name: page.entrant(name),
    interval: rating,
  }));
  return section(
    "Value in each other's teams",
    "How much another entrant's score changes when this one joins its team as a guest, and plays some of the agents.",
    ranking(rows, { head: "Value", format: asGap, colour: 2, reference: 0 }),
  );
}

export function outSection(page: SitePage): Content {
  const out = page.season.summary.standings.filter((standing) => !isRanked(standing));
  if (out.length === 0) return false;
  const rows = out.map(({ name, status }) => [page.entrant(name), words(status)]);
  return section(
    "Out",
    page.season.summary.ended ? "These were not ranked." : "These are not ranked. A mended entry plays again.",
    html`<div class="card">${table(["Entrant", "Reason"], rows)}</div>`,
  );
}

export function formerSection(page: SitePage): Content {
  const { entrants, summary } = page.season;
  const present = new Set(summary.standings.map(({ name }) => name));
  const former = [...entrants.keys()].filter((name) => !present.has(name));
  if (former.length === 0) return false;
  const links = former.map((name) => page.entrant(name));
  return section(
    "No longer entered",
    "Their results stay.",
    html`<div class="card"><p class="legend">${links}</p></div>`,
  );
}
