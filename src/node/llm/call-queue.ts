import type { Budget } from "./budget.js";
import { SpecError } from "./model-error.js";

interface Ticket {
  readonly budget: Budget;
  readonly concurrency: number;
  /** Of the prompt's tokens. */
  readonly estimate: number;
  /** Whether the call has failed before. It then goes first, so that a broken server is found out soon. */
  readonly isRetry: boolean;
}

type Settle = ReturnType<Budget["reserve"]>;

interface Waiting extends Ticket {
  readonly signal: AbortSignal;
  resolve(settle: Settle): void;
  reject(error: unknown): void;
}

/** Lets calls start in turn, as the number in flight, their caps and the server's wish for a pause allow. */
export class CallQueue {
  private readonly waiting: Waiting[] = [];
  private inFlight = 0;
  private pausedUntil = 0;
  private timer: NodeJS.Timeout | undefined;

  /** Waits until the call may start. Call what it gives once that has ended. */
  async enter(ticket: Ticket, signal: AbortSignal): Promise<Settle> {
    const advance = (): void => this.advance();
    signal.addEventListener("abort", advance);
    return new Promise<Settle>((resolve, reject) => {
      this.waiting[ticket.isRetry ? "unshift" : "push"]({ ...ticket, signal, resolve, reject });
      advance();
    }).finally(() => signal.removeEventListener("abort", advance));
  }

  /** A rate limit or an outage meets every call alike, so none starts for this long. */
  pause(milliseconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + milliseconds);
  }

  /** Fails the calls of one spec that have yet to start. */
  cancel(budget: Budget, error: unknown): void {
    for (const each of this.waiting.filter((other) => other.budget === budget)) this.take(each).reject(error);
    this.advance();
  }

  private take(each: Waiting): Waiting {
    return this.waiting.splice(this.waiting.indexOf(each), 1)[0];
  }

  private advance(): void {
    clearTimeout(this.timer);
    const pause = this.pausedUntil - performance.now();
    for (const each of [...this.waiting]) {
      const { budget, estimate, signal } = each;
      const verdict = budget.judge(estimate);
      if (signal.aborted) this.take(each).reject(signal.reason);
      else if (verdict === "stop") this.take(each).reject(new SpecError(budget.explain(estimate)));
      else if (verdict === "go" && pause <= 0 && this.inFlight < each.concurrency) this.start(this.take(each));
    }
    if (pause > 0 && this.waiting.length > 0) this.timer = setTimeout(() => this.advance(), Math.ceil(pause));
  }

  private start({ budget, estimate, resolve }: Waiting): void {
    const settle = budget.reserve(estimate);
    this.inFlight++;
    resolve((used) => {
      settle(used);
      this.inFlight--;
      // By then a call that failed has asked for its pause, and is back in the queue.
      setImmediate(() => this.advance());
    });
  }
}
