// The tables of docs/reference/suites.md, from the stored scores and the command's own statistics.
import type { Game } from "../src/core/game.js";
import { type BaselineScores, type Suite, type SuiteCase, versionedName } from "../src/core/suite.js";
import { asScore } from "../src/evaluate/report/format.js";
import type { BaselineResult } from "../src/evaluate/results.js";
import { baselineResult, scoredBaselines } from "../src/evaluate/suites/baselines.js";
import { baselineNote } from "../src/evaluate/suites/words.js";
import { findSuite, hasCases, suitesOf } from "../src/games/suites.js";

export const SUITES_PAGE = new URL("../docs/reference/suites.md", import.meta.url);

const code = (text: string): string => `\`${text}\``;

function table(heading: readonly string[], rows: readonly string[][]): string {
  return [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function tablesOf(game: Game, stored: BaselineScores): string {
  const whole = findSuite(game, "all") as Suite;
  const on = (cases: readonly SuiteCase[]): BaselineResult[] =>
    scoredBaselines({ ...whole, cases }, stored).map((baseline) => baselineResult(game, baseline));
  const baselines = on(whole.cases);
  const specs = baselines.map(({ spec }) => code(spec));
  const suites = suitesOf(game)
    .filter(hasCases)
    .filter(({ version }) => version === whole.version)
    .map((suite) => [
      code(versionedName(suite)),
      suite.about,
      ...on(suite.cases).map(({ score }) => `${asScore(score.mean)} (${asScore(score.low)} to ${asScore(score.high)})`),
    ]);
  const cases = whole.cases.map((each) => [
    code(each.name),
    each.about,
    `${each.seeds.length}`,
    ...on([each]).map(({ score }) => asScore(score.mean)),
  ]);
  return [
    table(["Suite", "Plays", ...specs], suites),
    table(["Case", "Plays", "Seeds", ...specs], cases),
    table(
      ["Baseline", "What it is"],
      baselines.map((baseline) => [code(baseline.spec), baselineNote(baseline)]),
    ),
  ].join("\n\n");
}

/** The page with a game's tables written anew, between their two comments. */
export function withTables(page: string, game: Game, stored: BaselineScores): string {
  const start = `<!-- ${game.name}: written by npm run baselines -->`;
  const from = page.indexOf(start);
  const to = page.indexOf("<!-- end -->", from);
  if (from < 0 || to < 0) throw new Error(`The page has no place for the tables of ${game.title}.`);
  return `${page.slice(0, from)}${start}\n\n${tablesOf(game, stored)}\n\n${page.slice(to)}`;
}
