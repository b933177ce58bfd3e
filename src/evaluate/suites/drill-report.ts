import { findGame } from "../../games/registry.js";
import { shellCommand } from "../report/command.js";
import { failuresSection } from "../report/episode-sections.js";
import { type Content, html, type Markup } from "../report/html.js";
import { card, configDetails, page, section, table } from "../report/page.js";
import { replaysSection } from "../report/replays.js";
import { usageSection } from "../report/usage-section.js";
import type { DrillOutcome, DrillsResult, Evaluation } from "../results.js";
import type { Example } from "./drill-results.js";
import { headline, interruptionText, type Lesson, lessons, outcomeText } from "./drill-words.js";

/** The style's green and vermilion. */
const INKS = { pass: "ink2", fail: "ink5", unclear: "note", unfinished: "note" };

function outcomeCell(outcome: DrillOutcome): Markup {
  return html`<b class="${INKS[outcome.verdict]}" style="white-space: nowrap">${outcomeText(outcome)}</b>`;
}

function lessonCard({ title, lines, replay }: Lesson): Markup {
  const watch =
    replay !== undefined && html`<p><b>Watch:</b> below, or with <code>${shellCommand(["replay", replay])}</code></p>`;
  return card(title, [lines.map(([label, text]) => html`<p><b>${label}:</b> ${text}</p>`), watch]);
}

function lessonsSection(drills: DrillsResult, spec: string, policy: number): Content {
  const cards = lessons(drills, policy).map(lessonCard);
  if (cards.length === 0) return false;
  return section(`What to work on in ${spec}`, "Start with the first.", html`<div class="cards">${cards}</div>`);
}

/** Like `reportHtml`, with the replay of one failed attempt at each drill that a policy failed. */
export function drillsReport(
  evaluation: Evaluation,
  drills: DrillsResult,
  examples: readonly Example[],
  appPage?: string,
): string {
  const specs = evaluation.policies.map(({ spec }) => spec);
  const verdicts = [...specs.map((_, policy) => headline(drills, policy)), interruptionText(evaluation)];
  const rows = drills.results.map(({ name, goal, ticks, policies }) => [
    html`<span style="white-space: nowrap">${name}</span>`,
    ...policies.map(outcomeCell),
    `${goal}, in ${ticks} ticks.`,
  ]);
  const replays = examples.map(({ spec, drill, happened, replay }) => ({
    label: `${spec}: ${drill}`,
    note: `It ${happened}.`,
    scorer: spec,
    score: 0,
    replay,
  }));
  const setting = `The suite ${drills.name}, under version ${evaluation.rulesVersion} of the rules.`;
  return page(`${findGame(evaluation.game).title} drills`, setting, [
    configDetails(evaluation.config),
    html`<ul class="card verdicts">${verdicts.map((text) => text && html`<li>${text}</li>`)}</ul>`,
    section("Drills", evaluation.method, html`<div class="card">${table(["Drill", ...specs, "Goal"], rows)}</div>`),
    specs.map((spec, policy) => lessonsSection(drills, spec, policy)),
    usageSection(evaluation),
    failuresSection(evaluation),
    appPage !== undefined && replaysSection(replays, appPage),
  ]);
}
