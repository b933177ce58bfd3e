// How a league works, for its entrants' authors.
import { shellWord } from "../../../core/words.js";
import { type Content, html, type Markup } from "../../report/html.js";
import { configDetails, section, table } from "../../report/page.js";
import { ABOUT } from "./addresses.js";
import { replaysNote } from "./episode-sections.js";
import { SitePage, words } from "./parts.js";
import type { PublicSeason } from "./public-season.js";

function methodSection({ summary }: PublicSeason): Markup {
  return section(
    "The ranking",
    "",
    html`<div class="card prose"><p>Every new entry first plays a <b>check</b>: one episode on a public seed, which is not rated.
An entry that fails its check is out. The others go on to rated episodes.</p>
<p>${summary.method}</p>
<p>An entry is known by its content. A changed one is rated afresh, and its earlier versions stay on its page.</p></div>`,
  );
}

function rulesSection({ summary: { rules = [], config = {} } }: PublicSeason): Content {
  const rows = rules.map(([rule, text]) => [rule, words(text)]);
  const parts = [rows.length > 0 && table(["Rule", "In force"], rows), configDetails(config)];
  return parts.some(Boolean) && section("Rules and limits", "", html`<div class="card prose">${parts}</div>`);
}

function checkSection({ site, summary }: PublicSeason): Content {
  if (summary.ended) return false;
  return section(
    "Check an entry",
    "",
    html`<div class="card prose"><p>An entry is one file or folder, which you hand to the organiser. Before you do, play its check yourself:</p>
<pre><code>marchland league ${shellWord(site.game.name)} --check ENTRY</code></pre></div>`,
  );
}

function seedsSection(season: PublicSeason): Markup {
  const { ended } = season.summary;
  const seeds = Object.entries(ended?.seeds ?? {});
  return section(
    "Seeds and replays",
    "",
    html`<div class="card prose"><p>${replaysNote(season)}</p>
${
  ended &&
  html`<p>Each rated episode's seed was worked out from the number of its draw and this secret:</p>
<pre><code>${ended.secret}</code></pre><details><summary>The seed of each draw</summary>${table(["Draw", "Seed"], seeds)}</details>`
}
<p>A replay's page is also a replay file. Download it, and <code>marchland replay FILE --verify</code> plays it again and compares its hashes.</p></div>`,
  );
}

export function aboutPage(season: PublicSeason): string {
  return new SitePage(season, season.folder + ABOUT).framed(
    "How it works",
    `${season.site.game.title} · Season ${season.summary.number}`,
    [methodSection(season), rulesSection(season), checkSection(season), seedsSection(season)],
  );
}
