import { groupBy } from "../../../core/lists.js";
import { asGap } from "../../report/format.js";
import { type Content, html, type Markup } from "../../report/html.js";
import { card, section, table } from "../../report/page.js";
import type { Standing } from "../standings.js";
import { episodesSection, episodeTable, failureList, failuresSection, replayLink } from "./episode-sections.js";
import { entrantCharts } from "./history-sections.js";
import { rivalsSection } from "./meeting-sections.js";
import { dateOf, estimate, lines, SitePage, tag, words } from "./parts.js";
import { isRanked, type PublicSeason } from "./public-season.js";

/** As much of an entry's digest as a person would compare. */
const SHOWN_DIGITS = 8;

function figures({ season }: SitePage, { name, rating, value, episodes, failed }: Standing): Markup {
  const place = season.places.get(name);
  return html`<div class="figures">${[
    place !== undefined && card("Place", html`<b>${place}</b> <small>of ${season.ranked.length}</small>`),
    card(season.ratingName, estimate(rating, season.format)),
    value && card("Value in other teams", estimate(value, asGap)),
    card("Rated episodes", html`<b>${episodes}</b> <small>${failed || "none"} failed</small>`),
  ]}</div>`;
}

/** Why it is not ranked, or whose results it shares. */
function notices(page: SitePage, standing: Standing): Content {
  const { standings } = page.season.summary;
  const twins = standings.filter(({ id, name }) => id === standing.id && name !== standing.name);
  const names = twins.map(({ name }, at) => [at > 0 && ", ", page.entrant(name)]);
  const isEntered = standings.some(({ name }) => name === standing.name);
  const said = [
    !isEntered && html`<b>No longer entered.</b> This is how it last stood.`,
    !isRanked(standing) && html`<b>Out.</b> ${words(standing.status)}`,
    twins.length > 0 && html`Its content is the same as that of ${names}, so they share their results.`,
  ];
  return said.map((text) => text && html`<p class="card alert">${text}</p>`);
}

function versionsSection(page: SitePage, { id: present, name }: Standing): Content {
  const { season } = page;
  const seen = season.summary.history.flatMap(({ date, standings }, x) =>
    standings.filter((standing) => standing.name === name).map((standing) => ({ date, x, standing })),
  );
  const versions = [...groupBy(seen, ({ standing }) => standing.id).values()]
    .map((updates, at) => ({ ...updates[0], number: at + 1, last: updates[updates.length - 1].standing }))
    .reverse();
  if (versions.length === 0) return false;
  const rows = versions.map(({ number, date, last }) => [
    html`${number} <small>${last.id.slice(0, SHOWN_DIGITS)}</small>${versions.length > 1 && last.id === present && tag("latest")}`,
    dateOf(date),
    isRanked(last) ? estimate(last.rating, season.format) : html`Out. ${last.id !== present && words(last.status)}`,
  ]);
  const earlier = versions
    .filter(({ last }) => last.id !== present && season.resultsOf(last.id).length > 0)
    .map(
      ({ number, last }) =>
        html`<details><summary>Episodes of version ${number}</summary>${failureList(page, last.id)}${episodeTable(page, last.id)}</details>`,
    );
  const marks = versions
    .slice(0, -1)
    .map(({ x, number }) => ({ x, label: `v${number}` }))
    .reverse();
  const charts = entrantCharts(season, name, marks);
  return section(
    "History",
    "A changed entry is a new version, which is rated afresh. Each is known by the digest of its content.",
    html`<div class="cards wide">${charts}${card("Versions", table(["Version", "Entered", season.ratingName], rows))}</div>
${earlier.length > 0 && html`<div class="card">${earlier}</div>`}`,
  );
}

function otherSeasons(page: SitePage, name: string, seasons: readonly PublicSeason[]): Content {
  return seasons
    .filter((season) => season !== page.season && season.entrants.has(name))
    .map((season, at) => [
      at === 0 ? " · Also in " : ", ",
      page.link(season.pathOf(name), `season ${season.summary.number}`),
    ]);
}

export function entrantPage(season: PublicSeason, standing: Standing, seasons: readonly PublicSeason[]): string {
  const { id, name, notes } = standing;
  const page = new SitePage(season, season.pathOf(name));
  const check = season.resultsOf(id).find(({ task }) => task.kind === "check");
  const watch = check && replayLink(page, check, "Watch its check");
  return page.framed(
    name,
    html`${season.site.game.title} · Season ${season.summary.number}${otherSeasons(page, name, seasons)}${watch && html` · ${watch}`}`,
    [
      notices(page, standing),
      isRanked(standing) && figures(page, standing),
      notes &&
        section("Notes", "In its author's words.", html`<div class="card said" dir="auto">${lines(notes)}</div>`),
      failuresSection(page, id),
      versionsSection(page, standing),
      rivalsSection(page, id),
      episodesSection(page, id),
    ],
  );
}
