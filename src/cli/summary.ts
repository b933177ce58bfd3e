import type { Game, SummaryLine } from "../core/game.js";
import type { Outcome, SideResult } from "../runtime/env-view.js";
import { creditsOf, type Lineup, lineupsOf, type Players } from "../runtime/lineups.js";
import { printable, table } from "./output.js";

const SCORE_DIGITS = 3;

/** Who played, such as "marshal" or "8 x marshal, 2 x noop". */
function lineupText(policies: readonly string[]): string {
  const names = [...new Set(policies)];
  if (names.length <= 1) return names[0] ?? "no agents";
  return names.map((name) => `${policies.filter((policy) => policy === name).length} x ${name}`).join(", ");
}

function credits(lineups: readonly Lineup[], agents: readonly number[]): string {
  return creditsOf(lineups, agents, lineupText);
}

/** Whose the score is, and what any other sides scored. */
function sideLines([first, ...others]: readonly SideResult[], lineups: readonly Lineup[]): SummaryLine[] {
  const who = ({ name, agents }: SideResult): string => `${name}, played by ${credits(lineups, agents)}`;
  return [
    ["Scored by", first === undefined ? "the game's first seat, as no agent plays" : who(first)],
    ...others.map((side): SummaryLine => ["Rival", `${side.score.toFixed(SCORE_DIGITS)} for ${who(side)}`]),
  ];
}

/** How an episode went, for a person to read. `notes` come last. */
export function summaryLines(game: Game, outcome: Outcome, players: Players, notes: readonly SummaryLine[]): string[] {
  const lineups = lineupsOf(players);
  const length = outcome.finished ? `${outcome.steps} steps` : `stopped after ${outcome.steps} steps`;
  return [
    printable(`${game.title}, seed ${outcome.seed}, ${credits(lineups, [...players.policies.keys()])}: ${length}`),
    ...table([
      ["Score", outcome.score.toFixed(SCORE_DIGITS)],
      ...sideLines(outcome.sides, lineups),
      ...game.summarise(outcome.stats),
      ["Hash", outcome.hash],
      ...notes,
    ]),
  ];
}
