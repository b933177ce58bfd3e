// What players in text were asked, and what their answers took.
import { groupBy, sum } from "../core/lists.js";
import type { Exchange, Usage } from "../core/text.js";

export interface TextUsage extends Usage {
  /** How often a player was asked what to do. Asking again after a refusal is part of the same decision. */
  readonly decisions: number;
  /** Those in which something was refused and no command was taken. */
  readonly wastedDecisions: number;
  readonly refusedCommands: number;
  /** The part of the calls and tokens that went to a server this time. The other answers were kept on disk. */
  readonly spent: Usage;
}

export interface PolicyUsage extends TextUsage {
  readonly policy: string;
}

function totalCost(parts: readonly (Usage | undefined)[]): Usage {
  const total = (key: keyof Usage): number => sum(parts.map((part) => part?.[key] ?? 0));
  return { calls: total("calls"), inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
}

function usageOf(exchanges: readonly Exchange[]): TextUsage {
  const decisions = [...groupBy(exchanges, ({ step, agents }) => `${step} ${agents[0]}`).values()];
  const isWasted = (tries: readonly Exchange[]): boolean =>
    tries[0].refusals.length > 0 && tries.every(({ accepted }) => accepted === 0);
  return {
    decisions: decisions.length,
    wastedDecisions: decisions.filter(isWasted).length,
    refusedCommands: sum(exchanges.map(({ refusals }) => refusals.length)),
    ...totalCost(exchanges.map(({ usage }) => usage)),
    spent: totalCost(exchanges.map(({ usage, isCached }) => (isCached ? undefined : usage))),
  };
}

/** For each policy that has answered in text, in the order of their agents. `policies` are by agent. */
export function usageByPolicy(exchanges: readonly Exchange[], policies: readonly string[]): PolicyUsage[] {
  const own = groupBy(exchanges, ({ agents }) => policies[agents[0]]);
  return [...new Set(policies)].flatMap((policy) => {
    const list = own.get(policy);
    return list ? { policy, ...usageOf(list) } : [];
  });
}

/** Adds up the entries of each policy. */
export function mergedUsage(entries: readonly PolicyUsage[]): PolicyUsage[] {
  return [...groupBy(entries, ({ policy }) => policy)].map(([policy, own]) => ({ policy, ...totalUsage(own) }));
}

export function totalUsage(parts: readonly TextUsage[]): TextUsage {
  return {
    decisions: sum(parts.map(({ decisions }) => decisions)),
    wastedDecisions: sum(parts.map(({ wastedDecisions }) => wastedDecisions)),
    refusedCommands: sum(parts.map(({ refusedCommands }) => refusedCommands)),
    ...totalCost(parts),
    spent: totalCost(parts.map(({ spent }) => spent)),
  };
}
