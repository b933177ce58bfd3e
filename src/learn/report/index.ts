import { counted } from "../../core/words.js";
import { asAmount, asDuration, asScore } from "../../evaluate/report/format.js";
import { html, type Markup } from "../../evaluate/report/html.js";
import { configDetails, page, section, table } from "../../evaluate/report/page.js";
import { findAlgorithm } from "../algorithms.js";
import { recordText } from "../opponents/standings.js";
import { isChosenByRating } from "../run/plan.js";
import type { RunRecord } from "../run/record.js";
import { figuresSection, learningSection } from "./learning-sections.js";
import { networkSection } from "./network-section.js";
import { populationSections } from "./population-sections.js";
import { rivalsSection } from "./rivals-section.js";

function subtitle({ algorithm, seed, imitate, selfPlay, opponents = [], metrics }: RunRecord): string {
  const { round = 0, totalSteps = 0, seconds = 0 } = metrics.at(-1) ?? {};
  const start = imitate === null ? "" : `, first imitating ${imitate}`;
  const rivals = [...(selfPlay ? ["its past selves"] : []), ...opponents].join(" and ");
  return `${algorithm.toUpperCase()} with seed ${seed}${rivals && `, against ${rivals}`}${start}: ${counted(round, findAlgorithm(algorithm).round)} and ${asAmount(totalSteps)} agent-steps in ${asDuration(seconds)}.`;
}

/** Scores that read the same are level, whatever their later digits. */
const asShown = (score: number): number => Number(asScore(score));

function unvalidatedRounds({ algorithm, metrics }: RunRecord): Markup | false {
  const count = metrics.length - 1 - metrics.findLastIndex(({ validation }) => validation !== undefined);
  return (
    count > 0 &&
    html`<li>The run went on for ${counted(count, findAlgorithm(algorithm).round)} after the last validation.
<small>The latest policy is in <code>checkpoint.json</code>, which <code>--policy</code> takes too.</small></li>`
  );
}

function verdicts(run: RunRecord): Markup {
  const { algorithm, best, baselines, standings } = run;
  if (best === undefined) return html`<ul class="card verdicts"><li>No policy has been validated yet.</li></ul>`;
  const ranked = Object.entries(baselines).sort(([, a], [, b]) => b - a);
  const compared = (word: string, sign: number): Markup | false => {
    const those = ranked.filter(([, score]) => Math.sign(asShown(best.score) - asShown(score)) === sign);
    const list = those.map(([name, score]) => `${name} (${asScore(score)})`).join(", ");
    return those.length > 0 && html`<li>It is <b>${word}</b> ${list}.</li>`;
  };
  const verdict = isChosenByRating(run)
    ? html`is the latest that no other is rated clearly above.
<small>Its rating compares it only with its past selves, so measure it against others with <code>marchland eval</code>.</small>`
    : html`scores <b>${asScore(best.score)}</b> on the validation seeds.
<small>Those seeds chose it, so measure it on others with <code>marchland eval</code>.</small>`;
  return html`<ul class="card verdicts"><li>The best policy, from ${findAlgorithm(algorithm).round} ${best.round}, ${verdict}</li>
${standings && html`<li>It ${recordText(standings, best.round)}.</li>`}${compared("above", 1)}${compared("level with", 0)}${compared("below", -1)}${unvalidatedRounds(run)}</ul>`;
}

function settingsSection({ settings, config, scenarios }: RunRecord): Markup {
  const rows = Object.entries(settings).map(([name, value]) => [name, JSON.stringify(value)]);
  const half = Math.ceil(rows.length / 2);
  const cards = [rows.slice(0, half), rows.slice(half)].map(
    (part) => html`<div class="card">${table(["Setting", "Value"], part)}</div>`,
  );
  return section(
    "Settings",
    html`A new run changes one with <code>--tune key=value</code>.${scenarios && html` Each episode draws one of these scenarios, and the config below is the first one's: ${scenarios.map(({ name }) => name).join(", ")}.`}`,
    html`${configDetails(config)}<div class="cards wide">${cards}</div>`,
  );
}

/** A run as one HTML file that needs no other, and no network. */
export function trainingReport(run: RunRecord): string {
  const charts = run.metrics.length > 0 && [learningSection(run), populationSections(run), figuresSection(run)];
  return page(`${run.game.title} training`, subtitle(run), [
    verdicts(run),
    rivalsSection(run),
    charts,
    networkSection(run),
    settingsSection(run),
  ]);
}
