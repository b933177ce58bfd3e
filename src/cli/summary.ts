import type { Game, SummaryLine } from "../core/game.js";
import { counted } from "../core/words.js";
import { asCount } from "../evaluate/report/format.js";
import { nonsenseText, spendingText } from "../evaluate/usage-words.js";
import type { Outcome, SideResult } from "../runtime/env-view.js";
import { creditsOf, type Lineup, lineupsOf, type Players } from "../runtime/lineups.js";
import type { PolicyUsage } from "../runtime/usage.js";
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

function usageLines(usage: PolicyUsage): SummaryLine[] {
  const { policy, decisions, wastedDecisions, refusedCommands, calls, inputTokens, outputTokens } = usage;
  const wasted = wastedDecisions > 0 ? `, ${wastedDecisions} wasted` : "";
  const tokens = `${asCount(inputTokens)} tokens in and ${asCount(outputTokens)} out`;
  const lines = [
    ["Decisions", `${decisions} by ${policy}${wasted}, with ${counted(refusedCommands, "refused command")}`],
    ["Calls", calls > 0 ? `${calls}, with ${tokens}` : undefined],
    ["Spent", spendingText(usage)],
    ["Warning", nonsenseText(usage)],
  ] as const;
  return lines.flatMap(([label, text]): SummaryLine[] => (text === undefined ? [] : [[label, text]]));
}

/** How an episode went, for a person to read. `notes` come last. */
export function summaryLines(
  game: Game,
  outcome: Outcome & { readonly usage?: readonly PolicyUsage[] },
  players: Players,
  notes: readonly SummaryLine[],
): string[] {
  const lineups = lineupsOf(players);
  const length = outcome.finished ? `${outcome.steps} steps` : `stopped after ${outcome.steps} steps`;
  return [
    printable(`${game.title}, seed ${outcome.seed}, ${credits(lineups, [...players.policies.keys()])}: ${length}`),
    ...table([
      ["Score", outcome.score.toFixed(SCORE_DIGITS)],
      ...sideLines(outcome.sides, lineups),
      ...game.summarise(outcome.stats),
      ...(outcome.usage ?? []).flatMap(usageLines),
      ["Hash", outcome.hash],
      ...notes,
    ]),
  ];
}
