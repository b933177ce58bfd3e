import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { quote } from "../../core/errors.js";
import type { Fault } from "../../evaluate/ledger.js";
import { tracebackOf, withPlace } from "../policies/fault.js";
import { Reaper } from "../policies/processes/reaper.js";
import {
  Activity,
  DEFAULT_TIMEOUT_SECONDS,
  Heartbeat,
  isInPolicy,
  MEMORY_BYTES,
  MEMORY_MEGABYTES,
} from "./heartbeat.js";
import type { Reply, Request, WorkerSetup } from "./messages.js";
import { answerCall, type ModelCall } from "./model-calls.js";

/** Compiling and loading a module may take this much longer than a step. */
const LOADING_SECONDS = 10;
const CHECKS_A_SECOND = 20;
/** A thread in a system call cannot end until that returns. It runs no more code then, so nothing need wait for it. */
const ENDING_MS = 500;
/** For the policies' processes to end, which a timer that a policy left behind could hold up for ever. */
const CLOSING_MS = 3000;
/** A thread that stays in one call cannot measure itself. The whole process may grow by this much meanwhile. */
const MOST_GROWTH = 1.5 * MEMORY_BYTES;
const OUT_OF_MEMORY = `It ran out of memory (the limit is ${MEMORY_MEGABYTES} MB).`;

export interface ThreadData {
  readonly setup: WorkerSetup;
  readonly limitsMemory: boolean;
  /** Whether users' policies run in it. They may start processes, which are killed when it ends. */
  readonly runsUsersCode: boolean;
  readonly heartbeat: SharedArrayBuffer;
  readonly journal?: SharedArrayBuffer;
}

/** What a thread says as it exits. */
export interface LastWord {
  readonly exitStack: string | undefined;
}

function crashOf(error: unknown): Pick<Fault, "reason" | "traceback"> {
  if (!(error instanceof Error)) return { reason: `It threw ${quote(error)} outside its act function.` };
  const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
  return isOutOfMemory ? { reason: OUT_OF_MEMORY } : withPlace(`It left an error uncaught: ${error.message}`, error);
}

/** A worker thread that answers requests in order, and is stopped if a policy hangs in it or fills its memory. */
export class Thread {
  /** Set once it is of no more use. */
  ending: Reply | undefined;
  /** Who else may have ended it: a policy that it ran earlier, or another thread that took the memory. */
  suspects: "none" | "earlier" | "others" = "none";
  private readonly worker: Worker;
  private readonly heartbeat = new Heartbeat();
  private readonly reaper: Reaper | undefined;
  private ended: Promise<void> | undefined;
  private readonly timer: NodeJS.Timeout;
  private readonly waiting: ((reply: Reply) => void)[] = [];
  /** Its calls to language models that have yet to be answered. They have a timeout of their own. */
  private calls = 0;
  private readonly stopCalls = new AbortController();
  private stall = { pulse: 0, checks: 0, bytes: 0 };

  constructor(private readonly data: Omit<ThreadData, "heartbeat">) {
    this.reaper = data.runsUsersCode ? new Reaper() : undefined;
    this.worker = new Worker(new URL("../node/worker.js", import.meta.url), {
      env: { ...process.env, ...this.reaper?.mark },
      workerData: { ...data, heartbeat: this.heartbeat.memory } satisfies ThreadData,
      resourceLimits: data.limitsMemory ? { maxOldGenerationSizeMb: MEMORY_MEGABYTES } : {},
    });
    let exitStack: string | undefined;
    this.worker.on("message", (reply: Reply | LastWord | ModelCall) => {
      this.stall.checks = 0;
      if ("exitStack" in reply) exitStack = reply.exitStack;
      else if ("question" in reply) void this.call(reply);
      else if (this.ending === undefined) this.waiting.shift()?.(reply);
    });
    this.worker.on("error", (error) => this.fail("crash", crashOf(error), "earlier"));
    this.worker.on("exit", (status) => {
      const { activity } = this.heartbeat;
      const reason = activity === Activity.OutOfMemory ? OUT_OF_MEMORY : `It called process.exit(${status}).`;
      this.fail(
        "crash",
        { reason, traceback: tracebackOf(exitStack) },
        activity === Activity.Deciding ? "none" : "earlier",
      );
    });
    this.timer = setInterval(() => this.watch(), 1000 / CHECKS_A_SECOND);
  }

  async request(request: Request): Promise<Reply> {
    if (this.ending !== undefined) return this.ending;
    this.worker.postMessage(request);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Ends the thread, and then answers every request with `reply`. */
  end(reply: Reply): Promise<void> {
    this.ending ??= reply;
    this.ended ??= this.terminate(reply);
    return this.ended;
  }

  /** Likewise, but an idle thread first lets its policies' processes end by themselves. */
  async close(reply: Reply): Promise<void> {
    if (this.data.runsUsersCode && this.waiting.length === 0) {
      clearInterval(this.timer);
      await Promise.race([this.request({ close: true }), sleep(CLOSING_MS, undefined, { ref: false })]);
    }
    await this.end(reply);
  }

  private async call(call: ModelCall): Promise<void> {
    this.calls++;
    await answerCall(call, this.data.setup, this.stopCalls.signal);
    this.calls--;
  }

  private async terminate(reply: Reply): Promise<void> {
    clearInterval(this.timer);
    this.stopCalls.abort();
    const isStuck = this.data.runsUsersCode && "fault" in reply && reply.fault.kind === "timeout";
    const traceback = isStuck ? await this.traceback() : undefined;
    await Promise.race([this.worker.terminate(), sleep(ENDING_MS, undefined, { ref: false })]);
    await this.reaper?.reap();
    for (const resolve of this.waiting.splice(0))
      resolve(isStuck ? { ...reply, fault: { ...reply.fault, traceback } } : reply);
  }

  /** A thread that only waits has no stack, and some builds of Node have no debugger. */
  private async traceback(): Promise<string | undefined> {
    if (this.heartbeat.activity === Activity.Waiting || !process.features.inspector) return undefined;
    return tracebackOf(await (await import("./thread-stack.js")).stackOf(this.worker.threadId));
  }

  private fail(
    kind: Fault["kind"],
    how: Pick<Fault, "reason" | "traceback">,
    suspects: Thread["suspects"] = "none",
  ): void {
    if (this.ending === undefined) this.suspects = suspects;
    void this.end({ fault: { kind, agent: this.heartbeat.agent, ...how }, turn: this.heartbeat.turn });
  }

  /** Counts checks and not the clock, so that time spent suspended is not held against a policy. */
  private watch(): void {
    const { setup, limitsMemory } = this.data;
    const { pulse, activity, isExcused } = this.heartbeat;
    if (limitsMemory) this.heartbeat.askForMemoryCheck();
    // A trainer's own work may take any time. So may a start, on a busy machine.
    const isTimed = this.waiting.length > 0 && (activity !== Activity.Idle || setup.kind === "episodes");
    if (!isTimed || pulse === 0 || isExcused || this.calls > 0 || activity === Activity.Sandboxing) return;
    const bytes = process.memoryUsage.rss();
    if (pulse !== this.stall.pulse || this.stall.checks === 0) this.stall = { pulse, checks: 0, bytes };
    const limit = (setup.timeout ?? DEFAULT_TIMEOUT_SECONDS) + (activity === Activity.Loading ? LOADING_SECONDS : 0);
    if (this.stall.checks++ >= limit * CHECKS_A_SECOND)
      this.fail(
        "timeout",
        { reason: `It timed out, with no answer in ${limit} s.` },
        activity === Activity.Idle ? "earlier" : "none",
      );
    const isGrowing = limitsMemory && isInPolicy(activity) && bytes - this.stall.bytes > MOST_GROWTH;
    if (isGrowing) this.fail("crash", { reason: OUT_OF_MEMORY }, "others");
  }
}
