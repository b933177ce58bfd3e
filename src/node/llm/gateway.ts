// Every call of a run passes through one gateway, in the thread that owns the workers. So limits hold for them all,
// and an answer is kept even if the thread that asked for it has been stopped.
import { setMaxListeners } from "node:events";
import { DiskFullError, InputError } from "../../core/errors.js";
import { AnswerCache, keyOf, type Occasion } from "./answer-cache.js";
import { CallQueue } from "./call-queue.js";
import type { ChatRequest, Completion } from "./chat.js";
import { Client } from "./client.js";
import { readEndpoint } from "./http.js";
import { ModelError, SpecError } from "./model-error.js";
import { expandHome, paramsOf, USUAL_TIMEOUT_SECONDS } from "./params.js";

const NO_CACHE = /^(off|no|false|none)$/i;

export interface Question {
  /** That of one model, in standard spelling. Each has caps of its own. */
  readonly spec: string;
  /** For an entrant, a name for this episode alone, over which its caps then count. */
  readonly episode?: string;
  readonly occasion: Occasion;
  readonly request: ChatRequest;
}

export interface ModelReply {
  readonly completion: Completion;
  readonly isCached: boolean;
}

/** Rejects with ModelError. */
export type AskModel = (question: Question) => Promise<ModelReply>;

interface Account {
  readonly client: Client;
  readonly cache: AnswerCache | undefined;
}

function printWarning(message: string): void {
  process.stderr.write(`warning: ${message}\n`);
}

export class Gateway {
  private readonly endpoint = readEndpoint();
  private readonly queue = new CallQueue();
  private readonly accounts = new Map<string, Account>();
  /** By key, the last of the calls that are after that answer. */
  private readonly pending = new Map<string, Promise<unknown>>();
  private readonly warnings = new Set<string>();

  /** `timeout` is the run's own, for specs that have none. */
  constructor(
    private readonly timeout = USUAL_TIMEOUT_SECONDS,
    private readonly onWarning = printWarning,
  ) {}

  /** After `signal` aborts, no further call is made for this question. */
  ask(question: Question, signal = new AbortController().signal): Promise<ModelReply> {
    return this.answer(question, signal).catch((error) => {
      if (question.episode === undefined || ![error, error.cause].some((each) => each instanceof SpecError))
        throw error;
      // That fails the entrant and not the run, and its reason is published.
      const { message } = error.cause ?? error;
      const isCap = /cap, (max\w+=\d+)/.exec(message);
      throw new Error(
        isCap
          ? `It reached the league's cap for an episode, ${isCap[1]}.`
          : message.replace(` at ${this.endpoint.address}`, ""),
      );
    });
  }

  private async answer({ spec, episode, occasion, request }: Question, signal: AbortSignal): Promise<ModelReply> {
    // Each of a team's players listens to it.
    setMaxListeners(0, signal);
    const { client, cache } = this.accountOf(spec, episode);
    if (cache === undefined) return { completion: await client.complete(request, signal), isCached: false };
    const key = keyOf(this.endpoint.url.origin + this.endpoint.url.pathname, occasion, request);
    return this.inTurn(key, async () => {
      const kept = cache.read(key);
      if (kept !== undefined) return { completion: kept, isCached: true };
      cache.prepare();
      return { completion: cache.write(key, request.model, await client.complete(request, signal)), isCached: false };
    }).catch((error) => {
      if (error instanceof InputError || error instanceof DiskFullError) throw new ModelError(error.message);
      if (!(error instanceof ModelError) || !cache.isUsed) throw error;
      throw new ModelError(
        `${error.message} The answers so far are kept in ${cache.folder}, so another run goes on from them and pays for none twice.`,
        { cause: error },
      );
    });
  }

  /** A second call for the same answer waits, and then finds it on disk. */
  private inTurn(key: string, work: () => Promise<ModelReply>): Promise<ModelReply> {
    const result = (this.pending.get(key) ?? Promise.resolve()).then(work, work).finally(() => {
      if (this.pending.get(key) === result) this.pending.delete(key);
    });
    this.pending.set(key, result);
    return result;
  }

  private accountOf(spec: string, episode = ""): Account {
    const known = this.accounts.get(episode + spec);
    if (known !== undefined) return known;
    const { timeout = this.timeout, ...params } = paramsOf(spec);
    const warn = (message: string): void => {
      if (this.warnings.size < this.warnings.add(message).size) this.onWarning(message);
    };
    const account = {
      client: new Client(this.endpoint, { ...params, timeout }, this.queue, warn),
      cache: NO_CACHE.test(params.cache) ? undefined : new AnswerCache(expandHome(params.cache), warn),
    };
    this.accounts.set(episode + spec, account);
    return account;
  }
}
