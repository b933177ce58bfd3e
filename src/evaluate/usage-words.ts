// What players in text took, in the words that the terminal and the report share.
import { counted } from "../core/words.js";
import type { PolicyUsage } from "../runtime/usage.js";
import { asCount } from "./report/format.js";
import type { PolicyTotals } from "./results.js";

export const USAGE_HEADS = [
  "Played in text",
  "Episodes",
  "Decisions",
  "Wasted",
  "Refused",
  "Calls",
  "Tokens in",
  "Tokens out",
];

export const WASTED = "A decision is wasted if its answer was refused and no command was taken.";

export function usageCells(usage: PolicyTotals): string[] {
  const { policy, episodes, decisions, wastedDecisions, refusedCommands, calls, inputTokens, outputTokens } = usage;
  const counts = [episodes, decisions, wastedDecisions, refusedCommands, calls, inputTokens, outputTokens];
  return [policy, ...counts.map(asCount)];
}

/** Where a part of the answers came from disk, what the rest took. */
export function spendingText({ policy, calls, spent }: PolicyUsage): string | undefined {
  if (spent.calls === calls) return undefined;
  if (spent.calls === 0) return `All the answers of ${policy} were kept on disk, so nothing was spent.`;
  const tokens = `${asCount(spent.inputTokens)} tokens in and ${asCount(spent.outputTokens)} out`;
  return `Some answers of ${policy} were kept on disk. The rest took ${counted(spent.calls, "call")}, with ${tokens}.`;
}

/** A score that rests mostly on what agents do without orders must not pass for the player's own. */
export function nonsenseText({ policy, decisions, wastedDecisions }: PolicyUsage): string | undefined {
  if (2 * wastedDecisions <= decisions) return undefined;
  const which = wastedDecisions === decisions ? "any" : wastedDecisions;
  return `${policy} gave no usable command in ${which} of its ${counted(decisions, "decision")}, so the score says little of how it plays.`;
}
