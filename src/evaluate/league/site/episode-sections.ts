// An entry's episodes, with their failures and replays.

import { counted } from "../../../core/words.js";
import { asScore } from "../../report/format.js";
import { type Content, html, type Markup } from "../../report/html.js";
import { section, table } from "../../report/page.js";
import { hasFailed } from "../field.js";
import type { LeagueTask } from "../records.js";
import { lines, type SitePage, tag, words } from "./parts.js";
import type { PublicResult, PublicSeason } from "./public-season.js";

/** A longer list starts folded. */
const MOST_OPEN = 30;
const MOST_OPEN_FAILURES = 5;

/** Which replays the site holds, and when the rest will come. */
export function replaysNote({ summary, leftOut }: PublicSeason): string {
  if (!summary.ended) {
    return "Each entry's check can be watched now. The rated episodes' seeds are secret, so their replays come when the season ends.";
  }
  const seeds = "The season has ended, so its seeds and replays are public.";
  if (leftOut === 0) return seeds;
  return `${seeds} To keep the site small, the replays of ${counted(leftOut, "rated episode")} are left out, the oldest first. The organiser has them all.`;
}

/** What an episode was to one of its players. */
function roleIn(page: SitePage, { kind, players }: LeagueTask, id: string): Markup {
  const others = players.filter((player) => player !== id).map((player, at) => [at > 0 && ", ", page.player(player)]);
  if (kind === "check") return html`Check${others.length > 0 && html`, against ${others}`}`;
  if (kind === "solo") return html`Alone`;
  if (kind === "match") return html`Against ${others}`;
  return players[0] === id ? html`Guest of ${others}` : html`Host to ${others}`;
}

export function replayLink(page: SitePage, { task }: PublicResult, text = "Watch"): Content {
  const path = page.season.replays.get(task.id);
  return path !== undefined && page.link(path, `▶\u{fe0e}\u{a0}${text}`);
}

export function episodeTable(page: SitePage, id: string): Markup {
  const { season } = page;
  const hasSeeds = season.summary.ended !== undefined;
  const rows = season.resultsOf(id).map((result) => {
    const { task, scores, steps, failure, isSecret } = result;
    const blame = failure && tag(hasFailed(result, id) ? "failed" : "the other failed");
    return [
      [roleIn(page, task, id), blame],
      asScore(scores[task.players.indexOf(id)]),
      steps,
      ...(hasSeeds ? [season.seedOf(task) ?? "public"] : []),
      replayLink(page, result) || html`<small>${isSecret ? "after the season" : "not on the site"}</small>`,
    ];
  });
  return table(["Episode", "Score", "Steps", ...(hasSeeds ? ["Seed"] : []), "Replay"], rows);
}

export function episodesSection(page: SitePage, id: string): Content {
  const { length } = page.season.resultsOf(id);
  if (length === 0) return false;
  const all = episodeTable(page, id);
  const folded = length > MOST_OPEN ? html`<details><summary>All ${length} episodes</summary>${all}</details>` : all;
  return section("Episodes", replaysNote(page.season), html`<div class="card" id="episodes">${folded}</div>`);
}

function failuresOf({ season }: SitePage, id: string): PublicResult[] {
  return season.resultsOf(id).filter((result) => hasFailed(result, id));
}

export function failureList(page: SitePage, id: string): Content {
  const items = failuresOf(page, id).map((result) => {
    const { step, reason = "", traceback } = result.failure ?? {};
    return html`<li>${roleIn(page, result.task, id)}, at step ${step}: ${words(reason)} ${replayLink(page, result)}
${traceback && html`<pre>${lines(traceback)}</pre>`}</li>`;
  });
  if (items.length === 0) return false;
  const rest = items.slice(MOST_OPEN_FAILURES);
  return html`<ul class="failures">${items.slice(0, MOST_OPEN_FAILURES)}</ul>
${rest.length > 0 && html`<details><summary>${rest.length} more</summary><ul class="failures">${rest}</ul></details>`}`;
}

export function failuresSection(page: SitePage, id: string): Content {
  const list = failureList(page, id);
  const secrecy =
    failuresOf(page, id).some(({ isSecret }) => isSecret) &&
    " What it threw or printed in a rated episode could describe a secret map, so that comes when the season ends.";
  const note = html`${page.about("How it works")} lists the limits.${secrecy}`;
  return list && section("Failures", note, html`<div class="card">${list}</div>`);
}

/** Such as "ada against bob", with each name as `write` gives it. */
export function episodeTitle(
  season: PublicSeason,
  { kind, players }: LeagueTask,
  write: (name: string, player: string) => Content,
): Content[] {
  const [first, second] = players.map((player) => write(season.nameOf(player), player));
  if (kind === "check") return ["The check of ", first];
  if (kind === "solo") return [first, " alone"];
  return [first, kind === "match" ? " against " : " as a guest of ", second];
}
