import { homedir } from "node:os";
import { z } from "zod";
import { parseInput, whole } from "../../core/config.js";
import { InputError, within } from "../../core/errors.js";
import { matchName } from "../../core/names.js";
import { SEATINGS } from "../../core/text.js";
import { parsePolicySpec } from "../../runtime/policy-spec.js";

/** As in OpenAI's own clients. */
export const USUAL_TIMEOUT_SECONDS = 600;
/** A timer holds no more than 24 days. */
export const LONGEST_TIMEOUT_SECONDS = 2_000_000;
/** An evaluation has a thread for each call, which takes about 30 MB. */
const MOST_CONCURRENCY = 64;
const MOST_TOKENS = 10_000_000;

export const PARAMS = z.strictObject({
  model: z.string(),
  prompt: z.string().optional(),
  tools: z.boolean().default(true),
  temperature: z.number().min(0).max(2).optional(),
  reasoningEffort: z.string().optional(),
  answerTokens: whole(1, MOST_TOKENS, 4096, "The most tokens of one answer, its reasoning included."),
  historyTokens: whole(0, MOST_TOKENS, 6000, "The most tokens of earlier prompts and answers in one call."),
  seating: z.enum(SEATINGS).default("side"),
  concurrency: whole(1, MOST_CONCURRENCY, 4, "The most calls at a time."),
  maxCalls: z.int().min(0).max(1e9).optional(),
  maxTokens: z.int().min(0).max(1e12).optional(),
  retries: whole(0, 100, 5, "How often a call is tried again after an error that may pass."),
  timeout: z.number().min(0.001).max(LONGEST_TIMEOUT_SECONDS).optional(),
  cache: z.string().default("marchland-answers"),
});

export type Params = z.infer<typeof PARAMS>;

/** A shell leaves a `~` inside a spec as it is. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}

export function paramsOf(spec: string): Params {
  const { params } = parsePolicySpec(spec);
  if (matchName("model", Object.keys(params)) === undefined)
    throw new InputError('Name the model, as in "llm?model=NAME".');
  return within('Policy "llm"', () => parseInput("parameter", PARAMS, params));
}
