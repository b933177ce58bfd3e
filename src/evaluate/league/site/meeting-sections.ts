// Who beats whom, or who helps whom.
import { groupBy, sum } from "../../../core/lists.js";
import { counted, printable } from "../../../core/words.js";
import { ink } from "../../report/charts.js";
import { asGap, asScore } from "../../report/format.js";
import { type Content, html, type Markup } from "../../report/html.js";
import { card, section, table } from "../../report/page.js";
import type { Interval } from "../../results.js";
import { winChance } from "../../statistics/bradley-terry.js";
import { asStrength } from "../../statistics/ratings.js";
import type { Meeting } from "../standings.js";
import { type SitePage, words } from "./parts.js";
import type { PublicSeason } from "./public-season.js";

/** A larger table would be mostly empty, since each entrant meets only a few others. */
const MOST_ROWS = 16;
const MOST_BANDS = 10;
const LONGEST_LEVEL_HEAD = 7;
/** Of a cell's colour, in percent. A deeper one would hide its figure. */
const DEEPEST = 55;

/** A row and a column of the table: one player, or a band of the standings. */
interface Band {
  readonly head: Content;
  readonly label: string;
  readonly players: readonly string[];
  /** Only of one player. */
  readonly rating?: Interval;
}

/** `lead` runs from -1 to 1. */
function shaded(lead: number, text: string, title?: string): Markup {
  const depth = Math.round(DEEPEST * Math.min(1, Math.abs(lead)));
  return html`<span class="share ${ink(lead < 0 ? 5 : 0)}" style="--lead: ${Math.max(4, depth)}%"${title && html` title="${title}"`}><span>${text}</span></span>`;
}

const asShare = (score: number): string => `${Math.round(100 * score)}%`;

/** What their ratings expect of two that have not met. */
function forecast(row: Band, column: Band): Content {
  if (row === column || row.rating === undefined || column.rating === undefined) return false;
  return html`<i>${asShare(winChance(asStrength(row.rating.mean) - asStrength(column.rating.mean)))}</i>`;
}

function matrix(season: PublicSeason, bands: readonly Band[]): Markup {
  const isMatches = season.summary.kind === "matches";
  const byPlayer = groupBy(season.summary.meetings, ({ player }) => player);
  const cells = bands.map((row) => {
    const theirs = [...new Set(row.players)].flatMap((player) => byPlayer.get(player) ?? []);
    return bands.map((column) => {
      const met = theirs.filter(({ other }) => column.players.includes(other));
      const episodes = sum(met.map((meeting) => meeting.episodes));
      // Within one band, every win is also a loss.
      if (episodes === 0 || (isMatches && row === column)) return undefined;
      return { episodes, mean: sum(met.map((meeting) => meeting.mean * meeting.episodes)) / episodes };
    });
  });
  const widest = Math.max(...cells.flat().map((cell) => Math.abs(cell?.mean ?? 0))) || 1;
  const rows = bands.map(({ head, label }, row) => {
    const shown = cells[row].map((cell, column) => {
      if (cell === undefined) return html`<td class="unmet">${isMatches && forecast(bands[row], bands[column])}</td>`;
      const title = `${label} ${isMatches ? "against" : "in the team of"} ${bands[column].label}: ${counted(cell.episodes, "episode")}`;
      const [lead, text] = isMatches
        ? [2 * cell.mean - 1, asShare(cell.mean)]
        : [cell.mean / widest, asGap(cell.mean).replace("0.", ".")];
      return html`<td>${shaded(lead, text, title)}</td>`;
    });
    return html`<tr><th scope="row" title="${label}">${head}</th>${shown}</tr>\n`;
  });
  const heads = bands.map(({ label }) => html`<th scope="col" title="${label}"><span>${words(label)}</span></th>`);
  const isUpright = bands.some(({ label }) => label.length > LONGEST_LEVEL_HEAD);
  const [worse, better] = isMatches ? ["The row loses", "wins"] : ["The row hurts", "helps"];
  return html`<div class="scroll"><table class="matrix${isUpright && " upright"}"><thead><tr><th></th>${heads}</tr></thead><tbody>${rows}</tbody></table></div>
<p class="scale"><small>${worse}</small>${[-1, -0.5, 0, 0.5, 1].map((lead) => shaded(lead, ""))}<small>${better}</small></p>`;
}

/** The entrants and the anchors that they met, best first. */
function playerBands(page: SitePage): Band[] {
  const { ranked, places, summary } = page.season;
  const met = new Set(summary.meetings.flatMap(({ player, other }) => [player, other]));
  const entrants = ranked.map(({ id, name, rating }) => ({
    head: html`<span class="place">${places.get(name)}</span>${page.entrant(name)}`,
    label: printable(name),
    players: [id],
    rating,
  }));
  const anchors = summary.anchors
    .filter(({ name }) => met.has(name))
    .map(({ name, rating }) => ({
      head: html`<span class="place"></span>${page.player(name)}`,
      label: name,
      players: [name],
      rating,
    }));
  return [...entrants, ...anchors].sort((a, b) => b.rating.mean - a.rating.mean);
}

function placeBands({ ranked }: PublicSeason): Band[] {
  const size = Math.ceil(ranked.length / MOST_BANDS);
  return Array.from({ length: Math.ceil(ranked.length / size) }, (_, at) => {
    const players = ranked.slice(at * size, (at + 1) * size).map(({ id }) => id);
    const label = [...new Set([at * size + 1, at * size + players.length])].join("–");
    return { head: label, label, players };
  });
}

export function meetingsSection(page: SitePage): Content {
  const { season } = page;
  const bands = playerBands(page);
  if (season.summary.meetings.length === 0 || season.ranked.length === 0) return false;
  const [title, meaning] =
    season.summary.kind === "matches"
      ? [
          "Who beats whom",
          "Each row's mean score against each column. Where two have not met, a grey figure is what their ratings expect.",
        ]
      : [
          "Who helps whom",
          "What each row adds to the score of each column's team. A cell is empty where they have not met.",
        ];
  const note = `${meaning} A coloured cell may rest on very few episodes.`;
  if (season.ranked.length <= MOST_ROWS)
    return section(title, note, html`<div class="card">${matrix(season, bands)}</div>`);
  return section(title, `${note} Each entrant's page lists all that it met.`, [
    card("At the top", matrix(season, bands.slice(0, MOST_ROWS))),
    card("The whole field, by place", matrix(season, placeBands(season))),
  ]);
}

export function rivalsSection(page: SitePage, id: string): Content {
  const { season } = page;
  const { standings, anchors } = season.summary;
  const ratings = new Map([
    ...anchors.map(({ name, rating }) => [name, rating.mean] as const),
    ...standings.map((standing) => [standing.id, standing.rating.mean] as const),
  ]);
  const listOf = (title: string, heads: readonly string[], side: "player" | "other"): Content => {
    const far = side === "player" ? "other" : "player";
    const ratingOf = (meeting: Meeting): number => ratings.get(meeting[far]) ?? 0;
    const met = season.summary.meetings.filter((meeting) => meeting[side] === id);
    const format = season.summary.kind === "matches" ? asScore : asGap;
    const rows = met
      .sort((a, b) => ratingOf(b) - ratingOf(a))
      .map((meeting) => [page.player(meeting[far]), format(meeting.mean), meeting.episodes]);
    return (
      rows.length > 0 &&
      html`<div class="card">${title && html`<h3>${title}</h3>`}${table([...heads, "Episodes"], rows)}</div>`
    );
  };
  if (season.summary.kind === "matches") {
    const rivals = listOf("", ["Rival", "Mean score"], "player");
    return rivals && section("Rivals", "The strongest first. A score above 0.5 is a lead.", rivals);
  }
  const lists = [
    listOf("As a guest", ["Host", "Change"], "player"),
    listOf("As the host", ["Guest", "Change"], "other"),
  ];
  return (
    lists.some(Boolean) &&
    section(
      "Teammates",
      "How the host's score changes with the guest in its team.",
      html`<div class="cards wide">${lists}</div>`,
    )
  );
}
