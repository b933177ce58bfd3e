// A season's front page.
import { counted } from "../../../core/words.js";
import { asCount } from "../../report/format.js";
import { type Content, html } from "../../report/html.js";
import { section, table } from "../../report/page.js";
import { STANDINGS } from "./addresses.js";
import { episodeTitle, replaysNote } from "./episode-sections.js";
import { historySection } from "./history-sections.js";
import { meetingsSection } from "./meeting-sections.js";
import { dateOf, SitePage, words } from "./parts.js";
import type { PublicSeason } from "./public-season.js";
import { formerSection, outSection, standingsSection, valueSection } from "./ranking-sections.js";

const MOST_REPLAYS = 6;
/** Longer standings push all else off the screen. */
const MOST_WITHOUT_CONTENTS = 12;

function subtitleOf({ site, summary, results }: PublicSeason): string {
  const rated = results.filter(({ task }) => task.kind !== "check").length;
  const updated = summary.history.at(-1)?.date;
  return [
    site.game.title,
    `Season ${summary.number}`,
    counted(summary.standings.length, "entrant"),
    `${asCount(rated)} rated ${rated === 1 ? "episode" : "episodes"}`,
    summary.ended ? `Ended on ${dateOf(summary.ended.date)}` : updated && `Updated on ${dateOf(updated)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** For each of the leaders, its latest episode that can be watched. */
function replaysSection(page: SitePage): Content {
  const { season } = page;
  const latest = season.ranked.flatMap(({ id }) =>
    season
      .resultsOf(id)
      .filter(({ task }) => season.replays.has(task.id))
      .slice(-1),
  );
  const links = [...new Set(latest)]
    .slice(0, MOST_REPLAYS)
    .map(({ task }) =>
      page.link(season.replays.get(task.id) ?? "", html`▶\u{fe0e} ${episodeTitle(season, task, words)}`),
    );
  const note = `${replaysNote(season)} Each entrant's page lists its own.`;
  return links.length > 0 && section("Replays", note, html`<div class="cards many watch">${links}</div>`);
}

function seasonsSection(page: SitePage, seasons: readonly PublicSeason[]): Content {
  if (seasons.length < 2) return false;
  const rows = [...seasons].reverse().map((season) => {
    const { number, ended, standings } = season.summary;
    const leader = season.ranked.at(0)?.name;
    return [
      season === page.season ? `Season ${number}` : page.link(season.folder + STANDINGS, `Season ${number}`),
      ended ? dateOf(ended.date) : "Not yet",
      standings.length,
      leader === undefined ? "Nobody" : page.link(season.pathOf(leader), words(leader)),
    ];
  });
  return section("Seasons", "", html`<div class="card">${table(["Season", "Ended", "Entrants", "First"], rows)}</div>`);
}

export function standingsPage(season: PublicSeason, seasons: readonly PublicSeason[]): string {
  const page = new SitePage(season, season.folder + STANDINGS);
  const parts = [
    ["standings", "Standings", standingsSection(page)],
    ["value", "Value", valueSection(page)],
    ["out", "Out", outSection(page)],
    ["meetings", "Head to head", meetingsSection(page)],
    ["history", "Over time", historySection(page)],
    ["replays", "Replays", replaysSection(page)],
    ["former", "No longer entered", formerSection(page)],
    ["seasons", "Seasons", seasonsSection(page, seasons)],
  ] as const;
  const shown = parts.filter(([, , body]) => body);
  const links = shown.slice(1).map(([id, label]) => html`<a href="#${id}">${label}</a>`);
  return page.framed(season.site.title, subtitleOf(season), [
    season.ranked.length > MOST_WITHOUT_CONTENTS && html`<p class="legend">${links}</p>`,
    shown.map(([id, , body]) => html`<div id="${id}">${body}</div>`),
  ]);
}
