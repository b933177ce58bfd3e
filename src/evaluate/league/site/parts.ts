// What the site's pages share: their frame, and the way that names, dates and estimates are written.
import { printable } from "../../../core/words.js";
import type { Format } from "../../report/format.js";
import { type Content, html, type Markup } from "../../report/html.js";
import { headed, htmlFile } from "../../report/page.js";
import { STYLE } from "../../report/style.js";
import type { Interval } from "../../results.js";
import { ABOUT, linkFrom, STANDINGS } from "./addresses.js";
import type { PublicSeason } from "./public-season.js";
import { SITE_STYLE } from "./style.js";

export const NO_ESCAPE = "base-uri 'none'; form-action 'none'";
/** Only a replay's page has a script. */
const NO_SCRIPT = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; ${NO_ESCAPE}`;

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** In UTC, so that the site is the same wherever it is written. */
export function dayOf(date: string): string {
  const time = new Date(date);
  return `${time.getUTCDate()} ${MONTHS[time.getUTCMonth()]}`;
}

export const dateOf = (date: string): string => `${dayOf(date)} ${new Date(date).getUTCFullYear()}`;
export const clockOf = (date: string): string => new Date(date).toISOString().slice(11, 16);

/** A stranger's words. Even if they run from right to left, they leave the words around them in order. */
export const words = (text: string): Markup => html`<bdi>${printable(text)}</bdi>`;

/** A stranger's text, with its lines and indents. */
export function lines(text: string): string {
  return text
    .replaceAll("\t", "    ")
    .split(/\r\n?|\n/)
    .map(printable)
    .join("\n");
}

export function estimate({ mean, low, high }: Interval, format: Format): Markup {
  return html`<b>${format(mean)}</b>${low < high && html` <small>${format(low)} to ${format(high)}</small>`}`;
}

export const tag = (text: string): Markup => html` <small class="tag">${text}</small>`;

/** One page of a season, which knows the way to the others. */
export class SitePage {
  constructor(
    readonly season: PublicSeason,
    readonly path: string,
  ) {}

  link(to: string, text: Content): Markup {
    return html`<a href="${linkFrom(this.path, to)}"${to === this.path && html` aria-current="page"`}>${text}</a>`;
  }

  about(text: string): Markup {
    return this.link(this.season.folder + ABOUT, text);
  }

  entrant(name: string): Markup {
    return this.link(this.season.pathOf(name), words(name));
  }

  /** An entry, or a built-in policy. */
  player(player: string): Markup {
    const { season } = this;
    const name = season.entrantOf(player);
    if (name === undefined) return html`${words(player)}${tag("built-in")}`;
    return html`${this.entrant(name)}${!season.isPresent(player) && tag("earlier entry")}`;
  }

  /** The whole file. */
  framed(heading: string, subtitle: Content, body: Content): string {
    const { site, folder, summary } = this.season;
    const title = [...new Set([heading, site.title])].map(printable).join(" · ");
    const links = [
      this.link(folder + STANDINGS, folder === "" ? "Standings" : `Season ${summary.number}`),
      this.about("How it works"),
      folder !== "" && this.link(STANDINGS, "Latest season"),
    ];
    const nav = html`<nav><b>${heading === site.title ? "Marchland" : words(site.title)}</b>${links}</nav>\n`;
    return htmlFile(title, NO_SCRIPT, [STYLE, SITE_STYLE], [nav, headed(words(heading), subtitle, body)]);
  }
}
