import { counted } from "../../core/words.js";
import { type Evaluation, failuresOf } from "../results.js";
import { key } from "./charts.js";
import { shellCommand, watchCommand } from "./command.js";
import { asScore } from "./format.js";
import { type Content, html } from "./html.js";
import { card, section, table } from "./page.js";

const MOST_FAILURES = 10;
const WORST_SEEDS = 3;

export function failuresSection({ episodes }: Evaluation): Content {
  const rows = episodes.flatMap((row) =>
    failuresOf(row).map(({ kind, message, replay }) => {
      const command = replay !== undefined && html`<code>${shellCommand(["replay", replay])}</code>`;
      return [html`${row.lineup} <small>${row.case ?? row.map ?? ""}</small>`, kind, html`${message}${command}`];
    }),
  );
  if (rows.length === 0) return false;
  const more = rows.length > MOST_FAILURES ? ` These are the first ${MOST_FAILURES} failures.` : "";
  return section(
    "Failures",
    `${counted(episodes.filter(({ failure }) => failure).length, "episode")} failed.${more}`,
    html`<div class="card">${table(["Lineup", "Kind", "What happened"], rows.slice(0, MOST_FAILURES))}</div>`,
  );
}

/** Only episodes that a policy played alone are listed, since one command plays those again. */
export function worstSeedsSection(evaluation: Evaluation): Content {
  const cards = evaluation.policies.flatMap(({ spec }, index) => {
    const rows = evaluation.episodes
      .filter(({ kind, policy, failure }) => kind === "solo" && policy === index && failure === undefined)
      .filter((row) => !evaluation.suite?.cases.some(({ name, others }) => name === row.case && others))
      .sort((a, b) => a.score - b.score)
      .slice(0, WORST_SEEDS)
      .map((row) => [row.seed, asScore(row.score), html`<code>${watchCommand(evaluation, row)}</code>`]);
    return rows.length === 0
      ? []
      : [card(key({ label: spec, colour: index }), table(["Seed", "Score", "Watch it"], rows))];
  });
  return cards.length > 0 && section("Worst seeds", "Each policy's lowest scores, failures aside.", cards);
}
