import type { Game, SummaryLine } from "../core/game.js";
import type { Outcome } from "../runtime/episode.js";
import { printable, table } from "./output.js";

const SCORE_DIGITS = 3;

/** Who played, such as "marshal" or "8 x marshal, 2 x noop". */
function lineupText(policies: readonly string[]): string {
  const names = [...new Set(policies)];
  if (names.length <= 1) return names[0] ?? "no agents";
  return names.map((name) => `${policies.filter((policy) => policy === name).length} x ${name}`).join(", ");
}

/** How an episode went, for a person to read. `notes` come last. */
export function summaryLines(
  game: Game,
  outcome: Outcome,
  policies: readonly string[],
  notes: readonly SummaryLine[],
): string[] {
  const length = outcome.finished ? `${outcome.steps} steps` : `stopped after ${outcome.steps} steps`;
  return [
    printable(`${game.title}, seed ${outcome.seed}, ${lineupText(policies)}: ${length}`),
    ...table([
      ["Score", outcome.score.toFixed(SCORE_DIGITS)],
      ...game.summarise(outcome.stats),
      ["Hash", outcome.hash],
      ...notes,
    ]),
  ];
}
