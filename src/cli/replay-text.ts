import { counted } from "../core/words.js";
import { lineupAt, lineupsOf } from "../runtime/lineups.js";
import type { Replay } from "../runtime/replay.js";
import { printable } from "./output.js";

/** The text is indented, so that none of its lines can pass for a heading. */
function part(title: string, text: string | undefined): string[] {
  if (text === undefined) return [];
  const lines = text.trimEnd().replaceAll("\t", "  ").split(/\r?\n/);
  return [`${title}:`, ...lines.map((line) => `  ${printable(line)}`.trimEnd())];
}

/** Every prompt and answer of a replay, for a person to read. */
export function exchangeLines(replay: Replay): string[] {
  const lineups = lineupsOf(replay);
  return (replay.exchanges ?? []).flatMap(({ step, agents, rules, prompt, reasoning, text, refusals, usage }) => {
    const policy = printable(lineupAt(lineups, step).policies[agents[0]]);
    const who = agents.length === 1 ? `agent ${agents[0]}` : `agents ${agents.join(", ")}`;
    const tokens = usage ? `, ${counted(usage.inputTokens, "token")} in and ${usage.outputTokens} out` : "";
    return [
      `== Step ${step}: ${policy} as ${who}${tokens}`,
      ...part("Rules", rules),
      ...part("Prompt", prompt),
      ...part("Reasoning", reasoning),
      ...part("Answer", text),
      ...part("Refusals", refusals.join("\n") || undefined),
      "",
    ];
  });
}
