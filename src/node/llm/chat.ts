// The part of OpenAI's Chat Completions API that a player needs.
import { z } from "zod";
import type { Usage } from "../../core/text.js";
import type { Tool } from "../../runtime/text/tool-calls.js";

export interface ToolCall {
  readonly id: string;
  readonly type: "function";
  readonly function: { readonly name: string; readonly arguments: string };
}

export type Message =
  | { readonly role: "system" | "user"; readonly content: string }
  | { readonly role: "assistant"; readonly content: string; readonly tool_calls?: readonly ToolCall[] }
  | { readonly role: "tool"; readonly content: string; readonly tool_call_id: string };

/** A prompt, its answer, and a reply to each of that answer's tool calls. They are kept or dropped together. */
export type Turn = readonly Message[];

/** All that a model is given in one call. */
export interface ChatRequest {
  readonly model: string;
  readonly system: string;
  readonly history: readonly Turn[];
  readonly prompt: string;
  readonly tools?: readonly Tool[];
  readonly temperature?: number;
  readonly reasoningEffort?: string;
  readonly answerTokens: number;
}

/** What a model answered, in one form whatever the server. It is also what is kept on disk. */
export const COMPLETION = z.object({
  content: z.string(),
  reasoning: z.string(),
  refusal: z.string(),
  toolCalls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })),
  finishReason: z.string(),
  inputTokens: z.int().min(0),
  outputTokens: z.int().min(0),
  /** How many of the oldest turns were left out, because the model's context was too small for them. */
  droppedTurns: z.int().min(0),
});

export type Completion = z.infer<typeof COMPLETION>;

export function usageOf({ inputTokens, outputTokens }: Completion): Usage {
  return { calls: 1, inputTokens, outputTokens };
}

/** Each model has its own tokenizer. The usual ones take more bytes than this for a token of the games' text. */
const BYTES_A_TOKEN = 2;

/** The tokens that something takes as JSON. It errs on the high side. */
export function estimateTokens(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_A_TOKEN);
}
