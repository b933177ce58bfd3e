import { counted } from "../../core/words.js";
import type { Params } from "./params.js";

/** For a prompt whose tokens are shorter than those of any before it. */
const MARGIN = 1.2;
const ADVICE = "Raise the cap to go further.";

export interface Tokens {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** What one spec has spent in this run, and has set aside for its calls in flight. */
export class Budget {
  private calls = 0;
  private tokens = 0;
  private reserved = 0;
  private inFlight = 0;
  /** The most that the server has counted for each token of our estimate of a prompt. */
  private ratio: number | undefined;
  /** A server may ignore the limit on an answer. */
  private longestAnswer: number;

  constructor(private readonly caps: Pick<Params, "maxCalls" | "maxTokens" | "answerTokens">) {
    this.longestAnswer = caps.answerTokens;
  }

  /** Whether a call may start, must wait for those in flight, or is past a cap. `estimate` is of its prompt's tokens. */
  judge(estimate: number): "go" | "wait" | "stop" {
    const { maxCalls = Number.POSITIVE_INFINITY, maxTokens } = this.caps;
    // Until one call has shown how the server counts, a second would be a guess.
    const isBlind = this.ratio === undefined && this.inFlight > 0;
    const fits =
      maxTokens === undefined || (!isBlind && this.tokens + this.reserved + this.most(estimate) <= maxTokens);
    if (fits && this.calls < maxCalls) return "go";
    return this.inFlight > 0 ? "wait" : "stop";
  }

  /** Starts a call. What it returns takes the tokens that the call used, or "unknown" to count the most that it may have. */
  reserve(estimate: number): (used: Tokens | "unknown" | "none") => void {
    const most = this.most(estimate);
    this.calls++;
    this.inFlight++;
    this.reserved += most;
    return (used) => {
      this.inFlight--;
      this.reserved -= most;
      if (used === "unknown") this.tokens += most;
      if (typeof used === "string") return;
      this.tokens += used.inputTokens + used.outputTokens;
      this.ratio = Math.max(this.ratio ?? 0, used.inputTokens / estimate);
      this.longestAnswer = Math.max(this.longestAnswer, used.outputTokens);
    };
  }

  /** Why a call was judged "stop". */
  explain(estimate: number): string {
    const { maxCalls, maxTokens } = this.caps;
    const spent = `The run has spent ${counted(this.calls, "call")} and ${counted(this.tokens, "token")}`;
    if (this.calls === maxCalls) return `${spent}, and stops at its cap, maxCalls=${maxCalls}. ${ADVICE}`;
    const hint = this.calls === 0 ? "That cap is on the whole run, and answerTokens limits one answer." : ADVICE;
    return `${spent}. It stops, since the next call could take ${this.most(estimate)} more and pass its cap, maxTokens=${maxTokens}. ${hint}`;
  }

  private most(estimate: number): number {
    return Math.ceil(estimate * (this.ratio === undefined ? 1 : this.ratio * MARGIN)) + this.longestAnswer;
  }
}
