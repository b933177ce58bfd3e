import type { Evaluation } from "../results.js";
import { spendingText, USAGE_HEADS, usageCells, WASTED } from "../usage-words.js";
import { type Content, html } from "./html.js";
import { section, table } from "./page.js";

export function usageSection({ usage }: Evaluation): Content {
  if (usage === undefined) return false;
  return section(
    "Decisions, calls and tokens",
    ["Totals over all episodes.", WASTED, ...usage.flatMap((each) => spendingText(each) ?? [])].join(" "),
    html`<div class="card">${table(USAGE_HEADS, usage.map(usageCells))}</div>`,
  );
}
