import { type Curve, ink, legend, lineChart } from "../../evaluate/report/charts.js";
import { asPercent, asWhole } from "../../evaluate/report/format.js";
import { type Content, html, type Markup } from "../../evaluate/report/html.js";
import { card, section, table } from "../../evaluate/report/page.js";
import { EVEN, type Standings } from "../opponents/standings.js";
import type { RunRecord } from "../run/record.js";
import { levelCurve, roundAxes, validationCurve } from "./rounds.js";

const INKS = { ahead: 0, behind: 1 };
/** The percent of ink in the cell of a clean sweep. More would hide its number. */
const MOST_INK = 55;

function ratingCard(run: RunRecord, { members }: Standings): Content {
  const opponents = members.filter(({ round }) => round === null);
  const own = validationCurve("This run", 0, run.metrics, ({ rating }) => rating);
  const curves: Curve[] = [own, ...opponents.map(({ name, rating }, at) => levelCurve(name, at + 1, rating, run))];
  const title = "Rating, on the Elo scale";
  const chart = lineChart(title, curves, { ...roundAxes(run), format: asWhole, isRelative: true });
  return own.points.length > 0 && card(title, [chart, curves.length > 1 && legend(curves)]);
}

function shareCell(share: number | null): Content {
  if (share === null) return "–";
  const lead = Math.round((MOST_INK * Math.abs(share - EVEN)) / EVEN);
  return html`<span class="share ${ink(share < EVEN ? INKS.behind : INKS.ahead)}" style="--lead: ${lead}%"><span>${share.toFixed(2)}</span></span>`;
}

function nameOf({ name, round }: Standings["members"][number], { best }: RunRecord): Content {
  return round === best?.round ? html`<b>${name}</b> <small>best</small>` : name;
}

/** Without self-play the selves never meet, so only the opponents have columns. */
function sharesCard(run: RunRecord, { members, table: shares }: Standings): Markup {
  const places = [...members.keys()];
  const columns = places.filter((at) => run.selfPlay || members[at].round === null);
  const rows = places
    .filter((at) => members[at].round !== null)
    .map((at) => [nameOf(members[at], run), ...columns.map((column) => shareCell(shares[at][column]))]);
  const heads = columns.map((at) => members[at].round ?? members[at].name);
  return card(
    "Who beats whom: each row's share of the points against each column",
    html`<div class="shares">${table(["", ...heads], rows)}</div>`,
  );
}

function membersCard(run: RunRecord, { members }: Standings): Markup {
  const rows = members
    .toSorted((a, b) => b.rating - a.rating)
    .map((member) => [nameOf(member, run), asWhole(member.rating), member.chance > 0 ? asPercent(member.chance) : "–"]);
  return card("The pool now", table(["Rival", "Rating", "Share of the training games"], rows));
}

export function rivalsSection(run: RunRecord): Content {
  const { standings, selfPlay } = run;
  if (standings === undefined) return false;
  const note = [
    "At each validation, the policy plays every rival and is rated. A lead of 200 is three wins in four. ",
    "The curve shows each rating as it was then, and the table as all games so far put it. ",
    `Rivals that still win are drawn more often${selfPlay ? ", and the present self gets the games that are left" : ""}.`,
  ];
  return section(
    "Rivals",
    note,
    html`<div class="cards wide">${ratingCard(run, standings)}${membersCard(run, standings)}</div>${sharesCard(run, standings)}`,
  );
}
