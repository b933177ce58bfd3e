import { z } from "zod";
import { LIMITS } from "../core/limits.js";
import type { Exchange } from "../core/text.js";
import { MARKS } from "./replay-notes.js";

/** The share of `replayRestBytes` that the actions and the exchanges may take together. The rest is for notes and the map. */
const SHARE = 0.75;
/** A value costs this beside its bytes, which keeps a replay of many short exchanges within `jsonValues` too. */
const VALUE_BYTES = 24;
const FIXED_VALUES = 24;

const count = z.int().min(0);

export const EXCHANGE = z.strictObject({
  step: count,
  agents: z.array(count).min(1),
  rules: z.string().optional(),
  prompt: z.string(),
  reasoning: z.string().optional(),
  text: z.string(),
  refusals: z.array(z.string()),
  usage: z.strictObject({ calls: count, inputTokens: count, outputTokens: count }).optional(),
});

/** An exchange as a replay holds it. It does not say whether the answer came from disk, so a repeat gives the same file. */
export type StoredExchange = z.output<typeof EXCHANGE>;

export function storedExchange(exchange: Exchange | StoredExchange): StoredExchange {
  const { step, agents, rules, prompt, reasoning, text, refusals, usage } = exchange;
  return {
    step,
    agents: [...agents],
    ...(rules && { rules }),
    prompt,
    ...(reasoning && { reasoning }),
    text,
    refusals: [...refusals],
    ...(usage && { usage: { calls: usage.calls, inputTokens: usage.inputTokens, outputTokens: usage.outputTokens } }),
  };
}

/** As many as there is room for beside so many bytes of actions. If some are left out, the last one says so. */
export function exchangesThatFit(all: readonly (Exchange | StoredExchange)[], actionBytes: number): StoredExchange[] {
  const encoder = new TextEncoder();
  const kept: StoredExchange[] = [];
  let room = SHARE * LIMITS.replayRestBytes - actionBytes;
  for (const exchange of all) {
    const stored = storedExchange(exchange);
    const { step, agents, refusals } = stored;
    const values = FIXED_VALUES + agents.length + refusals.length;
    room -= encoder.encode(JSON.stringify(stored)).length + VALUE_BYTES * values;
    if (room < 0) return [...kept, { step, agents, prompt: MARKS.exchanges, text: "", refusals: [] }];
    kept.push(stored);
  }
  return kept;
}
