// How a league works, for its entrants' authors.
import { isBuiltInGame } from "../../../games/registry.js";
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

function checkSection({ site, summary: { ended, settings } }: PublicSeason): Content {
  if (ended) return false;
  const command = `marchland league ${isBuiltInGame(site.game) ? site.game.name : "path/to/game.ts"}${settings ? " limits" : ""} --check ENTRY`;
  const limits =
    settings &&
    html`<p>That needs a folder <code>limits</code>, with this league's settings in a file <code>league.json</code>:</p>
<pre><code>${JSON.stringify(settings, null, 2)}</code></pre>`;
  return section(
    "Check an entry",
    "",
    html`<div class="card prose"><p>An entry is one file or folder, which you hand to the organiser. Before you do, play its check yourself:</p>
<pre><code>${command}</code></pre>${limits}</div>`,
  );
}

function seedsSection(season: PublicSeason): Markup {
  const { ended, secretDigest } = season.summary;
  const promise =
    secretDigest &&
    html`<p>The seeds follow from a secret that was chosen when the season began. Its SHA-256 is shown all season, so that anyone can see at the end that it was not changed:</p>
<pre><code>${secretDigest}</code></pre>`;
  const secret =
    ended &&
    html`<p>The secret is this text:</p><pre><code>${ended.secret}</code></pre>
<p>A seed is the first four bytes, big-endian, of the HMAC-SHA256 of its number in decimal, with that text as the key.</p>
<details><summary>All the seeds</summary>${table(["Number", "Seed"], Object.entries(ended.seeds))}</details>`;
  return section(
    "Seeds and replays",
    "",
    html`<div class="card prose"><p>${replaysNote(season)}</p>${promise}${secret}
<p>To test a replay, save it from its player and run <code>marchland replay FILE --verify</code>, which plays it again and compares its hashes.</p></div>`,
  );
}

export function aboutPage(season: PublicSeason): string {
  return new SitePage(season, season.folder + ABOUT).framed(
    "How it works",
    `${season.site.game.title} · Season ${season.summary.number}`,
    [methodSection(season), rulesSection(season), checkSection(season), seedsSection(season)],
  );
}
