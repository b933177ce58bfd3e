// Reads what a server sends back: an answer, or why there is none.
import { z } from "zod";
import { isPlainObject } from "../../core/config.js";
import type { Completion } from "./chat.js";
import type { HttpResponse } from "./http.js";
import { redact } from "./secrets.js";

const LONGEST_DETAIL = 300;

/** What to do next: try again, ask in another way, or give up. */
export type Remedy = "retry" | "renameLimit" | "dropTools" | "dropHistory" | "none";

export interface Failure {
  readonly remedy: Remedy;
  /** Follows "The server at ...". */
  readonly what: string;
  /** For the user, if the remedy fails. */
  readonly advice: string;
  /** How long the server asks to be left alone. */
  readonly waitMs?: number;
  /** A rate limit takes longer to pass than other errors, and a timeout takes long to meet again. */
  readonly kind?: "rateLimit" | "timeout" | "request";
  /** Whether the model may have done the work, and be paid for it. */
  readonly mayBeBilled?: boolean;
}

/** The counts are missing if the server gave none. */
export type Received = Omit<Completion, "inputTokens" | "outputTokens" | "droppedTurns"> &
  Partial<Pick<Completion, "inputTokens" | "outputTokens">>;

const TEXT = z.string().catch("");
const COUNT = z.int().min(0).optional().catch(undefined);
const PARTS = z.array(z.object({ text: TEXT })).transform((parts) => parts.map(({ text }) => text).join(""));
const CALL = z.object({ id: TEXT, function: z.object({ name: TEXT, arguments: z.unknown().optional() }) });

const BODY = z.object({
  choices: z.tuple(
    [
      z.object({
        finish_reason: TEXT,
        message: z.object({
          content: z.union([z.string(), PARTS]).catch(""),
          reasoning_content: TEXT,
          reasoning: TEXT,
          refusal: TEXT,
          tool_calls: z.array(CALL.catch({ id: "", function: { name: "" } })).catch([]),
        }),
      }),
    ],
    z.unknown(),
  ),
  usage: z.object({ prompt_tokens: COUNT, completion_tokens: COUNT, total_tokens: COUNT }).catch({}),
});

/** Undefined if it is not JSON. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, (_, value) => (typeof value === "string" ? redact(value) : value));
  } catch {
    return undefined;
  }
}

/** They are JSON inside a string, though some servers give the object itself. */
function argumentsOf(given: unknown): string {
  const value = typeof given === "string" ? parseJson(given.trim() || "{}") : (given ?? {});
  return value === undefined ? String(given) : redact(JSON.stringify(value));
}

function receivedIn({ choices: [{ message, finish_reason }], usage }: z.infer<typeof BODY>): Received {
  const { prompt_tokens: input, completion_tokens: output, total_tokens: total = 0 } = usage;
  return {
    content: redact(message.content),
    reasoning: message.reasoning_content || message.reasoning,
    refusal: message.refusal,
    toolCalls: message.tool_calls.map(({ id, function: call }) => ({
      id,
      name: call.name,
      arguments: argumentsOf(call.arguments),
    })),
    finishReason: finish_reason,
    // No prompt is free, so zeros stand for no count. Some servers count reasoning in the total alone.
    ...(input && output !== undefined && { inputTokens: input, outputTokens: Math.max(output, total - input) }),
  };
}

function waitOf({ headers }: HttpResponse): number | undefined {
  const after = headers["retry-after"] ?? "";
  const waits = [
    Number.parseFloat(String(headers["retry-after-ms"])),
    after === "" ? Number.NaN : Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return waits.find(Number.isFinite);
}

/** The server's own words, on one line. OpenAI shows the ends of a wrong key around stars. */
function detailOf(json: unknown, body: string): string {
  const top = Array.isArray(json) ? json[0] : json;
  const { error, message, detail } = isPlainObject(top) ? top : ({} as Record<string, unknown>);
  const words = [isPlainObject(error) ? error.message : error, message, detail].find(
    (each) => typeof each === "string",
  );
  const text = redact(words ?? (json === undefined ? body : JSON.stringify(json))).slice(0, 2 * LONGEST_DETAIL);
  const line = text
    .replace(/[\w-]+\*{3,}[\w-]*/g, "[key]")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  if (line === "") return "";
  return ` ("${line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL)}...` : line}")`;
}

const NO_QUOTA = /insufficient_quota/;
const TOO_LONG = /context[ _](length|size|window)|(prompt|input) is too long|too many tokens|maximum number of tokens/i;
const UNSUPPORTED = /support|unknown|unrecognized|requires|not (allowed|permitted|enabled)|instead/i;
const TOOLS = /\btool(s\b|[ _](choice|use|call))|function[ _]call/i;

/** Servers differ in the status that they give to a request which they cannot take, so their words decide. */
function remedyFor({ status, headers, body }: HttpResponse): Pick<Failure, "remedy" | "kind" | "advice"> {
  const giveUp = (advice: string): Pick<Failure, "remedy" | "advice"> => ({ remedy: "none", advice });
  if (status === 401) return giveUp("Set OPENAI_API_KEY to a key that it takes.");
  if (status === 403) return giveUp("Check that OPENAI_API_KEY may use this model.");
  if (status === 402 || NO_QUOTA.test(body)) return giveUp("The account's quota is used up. Add credit to it.");
  if (status >= 300 && status < 400) return giveUp("Set OPENAI_BASE_URL to the address that it redirects to.");
  if (status === 429)
    return { remedy: "retry", kind: "rateLimit", advice: "Lower concurrency, or wait for the rate limit to pass." };
  if (status === 413 || TOO_LONG.test(body)) {
    const advice = "The rules and one prompt do not fit. Give the model a larger context, or lower answerTokens.";
    return { remedy: "dropHistory", advice };
  }
  const isRefused = UNSUPPORTED.test(body);
  if (isRefused && body.includes("max_tokens")) return { remedy: "renameLimit", advice: "Check answerTokens." };
  if ((isRefused || status === 400) && TOOLS.test(body))
    return { remedy: "dropTools", advice: "Add tools=off to the spec." };
  if (status === 404 || status === 405)
    return giveUp("Check the model's name, and that OPENAI_BASE_URL ends as the server's manual says, often in /v1.");
  const isPassing = status === 408 || status === 409 || status >= 500;
  const mayRetry = headers["x-should-retry"] === undefined ? isPassing : headers["x-should-retry"] === "true";
  const advice = isPassing ? "Check the server." : "Check the spec's parameters.";
  return { remedy: mayRetry ? "retry" : "none", advice, ...(!isPassing && { kind: "request" }) };
}

export function readResponse(response: HttpResponse): Received | Failure {
  const { status, body } = response;
  const json = parseJson(body);
  if (status < 200 || status >= 300)
    return { ...remedyFor(response), what: `answered ${status}${detailOf(json, body)}`, waitMs: waitOf(response) };
  const { data } = BODY.safeParse(json);
  if (data !== undefined) return receivedIn(data);
  return {
    remedy: "retry",
    what: `gave ${json === undefined ? "something other than JSON" : "no choices"}${detailOf(json, body)}`,
    advice: "Check that OPENAI_BASE_URL is the address of an OpenAI-compatible API, which often ends in /v1.",
    mayBeBilled: true,
  };
}
