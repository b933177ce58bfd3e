// Gets answers from the server for one spec, through its errors and its dialect.
import { Budget } from "./budget.js";
import type { CallQueue } from "./call-queue.js";
import { type ChatRequest, type Completion, estimateTokens } from "./chat.js";
import { type Endpoint, post } from "./http.js";
import { ModelError, SpecError } from "./model-error.js";
import { LONGEST_TIMEOUT_SECONDS, type Params } from "./params.js";
import { type Failure, readResponse } from "./response.js";
import { redact } from "./secrets.js";

const FIRST_BACK_OFF_MS = 500;
/** Five retries then span most of a minute, which is what rate limits are usually counted by. */
const FIRST_RATE_LIMIT_MS = 2000;
const MOST_TIMEOUT_RETRIES = 2;
const LONGEST_BACK_OFF_MS = 30_000;
/** A server that asks for more is out for the day, and the user should hear of it. */
const LONGEST_WAIT_MS = 600_000;
/** A wait of this long is announced. */
const NOTICEABLE_WAIT_MS = 10_000;

/** Ways of asking that a server may refuse. */
interface Dialect {
  /** OpenAI's reasoning models take only the newer name, and several local servers ignore it. */
  readonly limit: "max_tokens" | "max_completion_tokens";
  readonly hasTools: boolean;
}

function bodyOf(request: ChatRequest, droppedTurns: number, { limit, hasTools }: Dialect): object {
  const { model, system, history, prompt, tools, temperature, reasoningEffort, answerTokens } = request;
  const earlier = history.slice(droppedTurns).flat();
  return {
    model,
    messages: [{ role: "system", content: system }, ...earlier, { role: "user", content: prompt }],
    ...(hasTools && { tools: tools?.map((tool) => ({ type: "function", function: tool })) }),
    temperature,
    reasoning_effort: reasoningEffort,
    [limit]: answerTokens,
  };
}

function backOffMs({ kind }: Failure, failures: number): number {
  const first = kind === "rateLimit" ? FIRST_RATE_LIMIT_MS : FIRST_BACK_OFF_MS;
  // The chance spreads out the retries of several runs. No result depends on it.
  return Math.min(first * 2 ** (failures - 1), LONGEST_BACK_OFF_MS) * (1 - Math.random() / 4);
}

function connectionFailure(error: unknown): Failure {
  const { code = "", message } = error as NodeJS.ErrnoException;
  const isUnreached = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|EPROTO)$|CERT|SSL/.test(code);
  return {
    remedy: "retry",
    what: `${isUnreached ? "could not be reached" : "dropped the connection"} (${code || redact(message)})`,
    advice: "Check that it runs, and that OPENAI_BASE_URL is its address.",
    mayBeBilled: !isUnreached,
  };
}

export class Client {
  private readonly budget: Budget;
  private dialect: Dialect = { limit: "max_tokens", hasTools: true };
  private answers = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly params: Params & { readonly timeout: number },
    private readonly queue: CallQueue,
    private readonly warn: (message: string) => void,
  ) {
    this.budget = new Budget(params);
  }

  /** Rejects with ModelError once there is no use in trying again. */
  async complete(request: ChatRequest, signal: AbortSignal): Promise<Completion> {
    const { budget, queue, params } = this;
    let [droppedTurns, failures, answersBefore] = [0, 0, this.answers];
    for (let tries = 1; ; tries++) {
      const estimate = estimateTokens(bodyOf(request, droppedTurns, this.dialect));
      const ticket = { budget, estimate, concurrency: params.concurrency, isRetry: tries > 1 };
      const settle = await queue.enter(ticket, signal);
      const { dialect } = this;
      const outcome = await this.send(bodyOf(request, droppedTurns, dialect), signal);
      if (!("remedy" in outcome)) {
        const { inputTokens = estimate, outputTokens = this.guessOutput(outcome) } = outcome;
        settle({ inputTokens, outputTokens });
        this.answers++;
        if (outcome.finishReason === "length")
          this.warn(`An answer of ${params.model} was cut short at ${params.answerTokens} tokens. Raise answerTokens.`);
        return { ...outcome, inputTokens, outputTokens, droppedTurns };
      }
      settle(outcome.mayBeBilled ? "unknown" : "none");
      signal.throwIfAborted();
      const { remedy, kind, waitMs = 0 } = outcome;
      // A call that loses its turn to others under a rate limit is not hopeless while those are answered.
      if (kind === "rateLimit" && this.answers > answersBefore) [failures, answersBefore] = [0, this.answers];
      const turnsLeft = request.history.length - droppedTurns;
      const retries = kind === "timeout" ? Math.min(params.retries, MOST_TIMEOUT_RETRIES) : params.retries;
      if (remedy === "retry" && failures < retries && waitMs <= LONGEST_WAIT_MS) {
        this.pause(outcome, ++failures);
      } else if (remedy === "renameLimit" && dialect.limit === "max_tokens") {
        this.dialect = { ...this.dialect, limit: "max_completion_tokens" };
      } else if (remedy === "dropTools" && dialect.hasTools && request.tools !== undefined) {
        this.dialect = { ...this.dialect, hasTools: false };
        this.warn(`${this.describe(outcome)}, so the model answers in lines. Add tools=off to the spec.`);
      } else if (remedy === "dropHistory" && turnsLeft > 0) {
        droppedTurns += Math.ceil(turnsLeft / 2);
        this.warn(`The context of ${request.model} is too small for its history, which is cut. Lower historyTokens.`);
      } else throw this.giveUp(outcome, failures + 1);
    }
  }

  private async send(body: object, stop: AbortSignal): Promise<ReturnType<typeof readResponse>> {
    const seconds = Math.min(this.params.timeout, LONGEST_TIMEOUT_SECONDS);
    try {
      return readResponse(await post(this.endpoint, body, seconds, stop));
    } catch (error) {
      if ((error as Error).name !== "AbortError") return connectionFailure(error);
      const advice = "If it is only slow, raise the timeout or lower concurrency.";
      const what = `timed out, with no answer in ${seconds} s`;
      return { remedy: "retry", kind: "timeout", what, advice, mayBeBilled: true };
    }
  }

  private guessOutput({
    content,
    reasoning,
    toolCalls,
  }: Pick<Completion, "content" | "reasoning" | "toolCalls">): number {
    this.warn(`The server at ${this.endpoint.address} counts no tokens, so they are estimated, on the high side.`);
    return Math.min(this.params.answerTokens, estimateTokens([content, reasoning, toolCalls]));
  }

  private pause(failure: Failure, failures: number): void {
    const milliseconds = failure.waitMs ?? backOffMs(failure, failures);
    if (milliseconds >= NOTICEABLE_WAIT_MS)
      this.warn(`${this.describe(failure)}. The next call waits ${Math.round(milliseconds / 1000)} s.`);
    this.queue.pause(milliseconds);
  }

  private describe({ what }: Failure): string {
    return `The server at ${this.endpoint.address} ${what}`;
  }

  private giveUp(failure: Failure, tries: number): ModelError {
    const { waitMs = 0, advice } = failure;
    const wait = waitMs > LONGEST_WAIT_MS ? `, and asks for a wait of ${Math.round(waitMs / 1000)} s` : "";
    const count = tries > 1 ? ` It was tried ${tries} times.` : "";
    const isOfRequest = failure.kind === "request" || !["retry", "none"].includes(failure.remedy);
    const error = new (isOfRequest ? SpecError : ModelError)(`${this.describe(failure)}${wait}.${count} ${advice}`);
    this.queue.cancel(this.budget, error);
    return error;
  }
}
