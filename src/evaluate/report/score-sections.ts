import { counted } from "../../core/words.js";
import type { Evaluation, Gap, Interval, PolicyResult, Replacement, RoundRobin, TeamResult } from "../results.js";
import { MEAN_RATING } from "../statistics/ratings.js";
import { nonsenseText } from "../usage-words.js";
import { key, whiskerPlot } from "./charts.js";
import { asGap, asScore, asWhole, type Format } from "./format.js";
import { type Content, html, type Markup } from "./html.js";
import { card, section, table } from "./page.js";

const MOST_PAIRS = 3;

function caveats({ spec, failed, episodes, readsState }: PolicyResult): (string | false)[] {
  return [
    failed > 0 && `${spec} failed in ${failed} of ${counted(episodes, "episode")}. Each failure scores 0.`,
    readsState && `${spec} reads the whole state, not only its observations.`,
  ];
}

function estimateText({ mean, low, high }: Interval, format: Format): string {
  return `${format(mean)} (${format(low)} to ${format(high)})`;
}

function gapSentence(subject: string, gap: Gap): Markup {
  return html`${subject}, <b>${gap.verdict}</b>. <small>${estimateText(gap, asGap)}</small>`;
}

/** Failures score 0, so a value that rests on some says so, and one that rests on nothing else is not given. */
function valueSentence({ spec, replaced, value, failed }: Replacement, team: TeamResult): Markup {
  const subject = `With ${spec} as ${counted(replaced, "agent")} of ${team.spec}`;
  const of = `of ${counted(team.episodes, "episode")}`;
  const failures = [
    ...(failed > 0 ? [`this lineup failed in ${failed} ${of}`] : []),
    ...(team.failed > 0 ? [`the untouched team failed in ${team.failed} ${of}`] : []),
  ].join(", and ");
  if (failures === "") return gapSentence(subject, value);
  if ([failed, team.failed].includes(team.episodes))
    return html`${subject}, <b>${failures}</b>, so there is no value to give.`;
  return html`${gapSentence(subject, value)} <b>But ${failures}</b>, and each failure scores 0.`;
}

export function verdicts({
  policies,
  differences,
  team,
  interrupted,
  planned,
  episodes,
  usage = [],
}: Evaluation): Markup {
  const top = policies.reduce((best, policy) => (policy.score.mean > best.score.mean ? policy : best));
  // With many policies, the pairs that leave out the top one are in the plot alone.
  const pairs = differences.filter(
    ({ first, second }) => differences.length <= MOST_PAIRS || [first, second].includes(top.spec),
  );
  const scores = [
    ...pairs.map((gap) => gapSentence(`Between ${gap.first} and ${gap.second}`, gap)),
    `${policies.length > 1 ? "The highest mean score" : "The mean score"} is ${top.spec}'s: ${estimateText(top.score, asScore)}.`,
    ...(team?.replacements.map((replacement) => valueSentence(replacement, team)) ?? []),
  ];
  const lines = [
    interrupted &&
      `Interrupted after ${episodes.length} of ${planned} episodes. The scores cover only the maps and seeds that every lineup finished.`,
    ...(top.episodes > 0 ? scores : ["No seed was finished by every lineup, so there is no score to give."]),
    ...policies.flatMap(caveats),
    ...usage.map(nonsenseText),
    ...(team ? caveats({ ...team, spec: `The untouched team, ${team.spec},` }) : []),
  ];
  return html`<ul class="card verdicts">${lines.map((line) => line && html`<li>${line}</li>`)}</ul>`;
}

export function scoresSection({ policies, differences, method }: Evaluation): Markup {
  const means = policies.map(({ spec, score }, colour) => ({ label: spec, colour, ...score }));
  const gaps = differences.map((gap) => ({
    ...gap,
    label: `${gap.first} − ${gap.second}${gap.real ? "" : " (not clear)"}`,
    colour: policies.findIndex(({ spec }) => spec === gap.first),
  }));
  return section(
    "Scores",
    method,
    html`<div class="cards wide">${card("Mean score", whiskerPlot(means, asScore))}
${gaps.length > 0 && card("Differences on the same maps and seeds", whiskerPlot(gaps, asGap))}</div>`,
  );
}

export function replacementSection(team: TeamResult | undefined, policies: readonly PolicyResult[]): Content {
  if (team === undefined) return false;
  const values = team.replacements.map(({ spec, replaced, value, failed }) => ({
    ...value,
    label: `${spec} as ${counted(replaced, "agent")}${failed > 0 ? ` (${failed} failed)` : value.real ? "" : " (not clear)"}`,
    colour: policies.findIndex((policy) => policy.spec === spec),
  }));
  return section(
    "Value in another team",
    `Untouched, ${team.spec} scores ${asScore(team.score.mean)}.`,
    card("Change in the team's score", whiskerPlot(values, asGap)),
  );
}

export function roundRobinSection(roundRobin: RoundRobin | undefined): Content {
  if (roundRobin === undefined) return false;
  const ratings = roundRobin.ratings.map(({ spec, rating }, colour) => ({ label: spec, colour, ...rating }));
  const rows = roundRobin.table.map((scores, row) => [
    key(ratings[row]),
    ...scores.map((score) => (score === null ? "–" : asScore(score))),
  ]);
  return section(
    "Round robin",
    "Every pair meets on every seed, with the seats rotated.",
    html`<div class="cards wide">${card("Rating, on the Elo scale", whiskerPlot(ratings, asWhole, MEAN_RATING))}
${card("Score of each row against each column", table(["", ...ratings.map(key)], rows))}</div>`,
  );
}
