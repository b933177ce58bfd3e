import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Breach, withLimit } from "../../sandbox/breaches.js";
import { launchSandboxed } from "../../sandbox/bubblewrap.js";
import { type Command, type Launch, spawned } from "../../sandbox/launch.js";
import { MEGABYTE, type SandboxLimits, type SandboxOptions } from "../../sandbox/options.js";
import { launchTrusted } from "../../sandbox/trusted.js";
import { Watcher } from "../../sandbox/watcher.js";
import { ProcessError } from "./process-error.js";
import { Reaper } from "./reaper.js";
import { closeProcesses, running, settings } from "./settings.js";

const TICKS_A_SECOND = 20;
/** To print its stack, to finish after its input has closed, and for its pipes to empty. */
const GRACE_MS = { stack: 300, exit: 2000, pipes: 500 };
const MOST_KEPT_CHARACTERS = 32_000;
/** What an entrant has yet to read is held in this process. */
const MOST_UNREAD_BYTES = 16 * MEGABYTE;

export interface ChildOptions {
  readonly command: string;
  readonly args?: readonly string[];
  /** Variables that it gets unless they are set already. In a sandbox it gets none of this process's own. */
  readonly defaults: Readonly<Record<string, string>>;
  /** With this, it talks on descriptor 3, which leaves it free to print. */
  readonly hasChannel?: boolean;
  /** With this it does too, and gets this file as descriptor 4. */
  readonly sharedFile?: number;
  /** With this, it is an entrant for one episode: it is held to limits, and what it prints is kept but not shown. */
  readonly sandbox?: SandboxOptions;
  /** What to add to the reason for its end, and its traceback, given what it printed since it was last asked. */
  explain(printed: string, kind: ProcessError["kind"]): { readonly detail: string; readonly traceback?: string };
}

interface Question<Answer> {
  resolve(answer: Answer): void;
  reject(error: ProcessError): void;
  readonly seconds: number;
  /** The part of `seconds` that is for starting. */
  readonly extraSeconds: number;
  ticks: number;
}

process.on("beforeExit", closeProcesses);

function launch(command: Command, sandbox?: SandboxOptions): Launch {
  if (sandbox !== undefined) return (sandbox.isTrusted ? launchTrusted : launchSandboxed)(command, sandbox);
  const reaper = new Reaper();
  // In a process group of its own, which Ctrl-C does not reach, and which can be killed whole.
  const child = spawn(command.command, command.args, {
    stdio: [...command.stdio],
    env: { ...command.env, ...process.env, ...reaper.mark },
    detached: process.platform !== "win32",
  });
  if (child.pid !== undefined) reaper.adopt(child.pid);
  return {
    process: child,
    started: spawned(child),
    signal: (name) => child.kill(name),
    killAll() {
      child.kill("SIGKILL");
      return reaper.reap();
    },
  };
}

function howItEnded(status: number | null, signal: string | null, sandbox?: SandboxOptions): string {
  // Bubblewrap reports a signal as a shell does.
  const reported = sandbox && Object.entries(constants.signals).find(([, number]) => status === 128 + number)?.[0];
  return signal || reported ? `It was killed by ${signal ?? reported}.` : `It exited with status ${status}.`;
}

/** A policy's process, which answers one question at a time. It keeps this one alive only while an answer is due. */
export class Child<Answer> {
  /** Rejects with the system's error if it cannot be run, and with SandboxError if its sandbox cannot be made. */
  readonly started: Promise<void>;
  readonly input: Socket;
  readonly output: Socket;
  private readonly process: ChildProcess;
  private readonly launch: Launch;
  private readonly watcher: Watcher | undefined;
  private readonly exited: Promise<unknown>;
  private readonly drained: Promise<unknown>;
  private readonly timer: NodeJS.Timeout;
  private question: Question<Answer> | undefined;
  private ending: Promise<ProcessError> | undefined;
  private printed = "";
  private printedInAll = "";
  private isOverLimit = false;

  /** Throws SandboxError if it is to have a sandbox, and this machine has none. */
  constructor(private readonly options: ChildOptions) {
    const { command, args = [], defaults, sharedFile, sandbox } = options;
    const hasOwnChannel = options.hasChannel || sharedFile !== undefined;
    const stdio: Command["stdio"] = hasOwnChannel
      ? ["ignore", "pipe", "pipe", "pipe", sharedFile ?? "ignore"]
      : ["pipe", "pipe", "pipe", "ignore", "ignore"];
    this.launch = launch({ command, args, env: defaults, stdio }, sandbox);
    this.watcher = sandbox && new Watcher(sandbox.limits, this.launch);
    const child = this.launch.process;
    this.process = child;
    this.started = this.launch.started;
    this.started.catch(({ message }) => this.stop(`It could not be started: ${message.replace(/\.$/, "")}.`, "crash"));
    this.exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
    this.drained = new Promise((resolve) => child.on("close", resolve));
    child.on("exit", (status, signal) => {
      const stop = (): unknown => this.stop(howItEnded(status, signal, sandbox), "crash");
      // If it never started, that is the reason.
      this.started.then(stop, stop);
    });
    const [stdin, stdout, stderr, channel] = child.stdio as unknown as Socket[];
    [this.input, this.output] = hasOwnChannel ? [channel, channel] : [stdin, stdout];
    for (const stream of hasOwnChannel ? [stdout, stderr] : [stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => this.relay(text));
    }
    // Before its reader hears of it, since parsing an answer takes many times its size.
    if (sandbox) this.output.on("data", () => this.enforce(this.watcher?.heard(this.output.bytesRead)));
    // A broken pipe is reported as the process's end.
    for (const stream of [stdin, stdout, stderr, channel]) stream?.on("error", () => undefined).unref();
    child.unref();
    this.timer = setInterval(() => this.tick(), 1000 / TICKS_A_SECOND).unref();
    running.add(this);
  }

  get isGone(): boolean {
    return this.ending !== undefined;
  }

  get isAsked(): boolean {
    return this.question !== undefined;
  }

  /** In a sandbox, the most that it has been seen to use of each limit that is watched. */
  get used(): Partial<SandboxLimits> {
    return { ...this.watcher?.used };
  }

  /** In a sandbox, the end of all that it has printed. */
  get log(): string {
    return this.printedInAll;
  }

  /** Waits for the next `answer`, for the usual time and `extraSeconds` more. Rejects with ProcessError. */
  expect(extraSeconds = 0): Promise<Answer> {
    this.timer.ref();
    if (this.ending === undefined) this.printed = "";
    const usual = this.options.sandbox?.limits.stepSeconds ?? settings.timeout ?? Number.POSITIVE_INFINITY;
    const extra = settings.isStrict ? 0 : extraSeconds;
    this.watcher?.asked(extra);
    return new Promise((resolve, reject) => {
      this.question = { resolve, reject, seconds: usual + extra, extraSeconds: extra, ticks: 0 };
      this.ending?.then(reject);
    });
  }

  answer(answer: Answer): void {
    const { question, watcher } = this;
    if (watcher !== undefined) {
      this.enforce(watcher.answered(this.output.bytesRead));
      if (this.input.writableLength > MOST_UNREAD_BYTES)
        this.enforce({ kind: "error", reason: "It answers steps that it has not read." });
      if (this.isOverLimit) return;
    }
    this.question = undefined;
    this.timer.unref();
    question?.resolve(answer);
  }

  /** Kills it, and fails the question in hand and every later one. The first reason counts. */
  stop(reason: string, kind: ProcessError["kind"] = "error"): Promise<ProcessError> {
    this.ending ??= this.end(reason, kind);
    return this.ending;
  }

  async close(): Promise<void> {
    this.process.ref();
    this.input.end();
    await this.atMost(GRACE_MS.exit, this.exited);
    await this.stop("It was closed.", "crash");
  }

  private enforce(breach: Breach | undefined): void {
    if (breach === undefined || this.isGone) return;
    this.isOverLimit = true;
    void this.stop(breach.reason, breach.kind);
  }

  private async end(reason: string, kind: ProcessError["kind"]): Promise<ProcessError> {
    this.process.ref();
    if (kind === "timeout" && !this.isOverLimit) {
      // An answer that comes now is too late.
      this.output.pause();
      this.printed = "";
      // Python, Go and Java answer this with their stack.
      if (process.platform !== "win32") this.launch.signal("SIGQUIT");
      await this.atMost(GRACE_MS.stack, this.exited);
    }
    await this.launch.killAll();
    if (kind === "timeout") this.output.destroy();
    await this.atMost(GRACE_MS.pipes, this.drained);
    for (const stream of this.process.stdio) stream?.destroy();
    clearInterval(this.timer);
    running.delete(this);
    const { detail, traceback } = this.options.explain(this.printed, kind);
    const { sandbox } = this.options;
    const message = this.isOverLimit ? reason : `${reason} ${detail}`.trim();
    const error = new ProcessError(sandbox ? withLimit(message, sandbox.limits) : message, kind, traceback, true);
    this.question?.reject(error);
    return error;
  }

  private async atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
    const waiting = new AbortController();
    await Promise.race([work, sleep(milliseconds, undefined, waiting)]);
    waiting.abort();
  }

  private relay(text: string): void {
    this.printed = (this.printed + text).slice(-MOST_KEPT_CHARACTERS);
    if (this.watcher !== undefined) {
      this.printedInAll = (this.printedInAll + text).slice(-MOST_KEPT_CHARACTERS);
      this.enforce(this.watcher.printed(text));
    } else if (!this.output.isPaused() || this.ending === undefined) {
      // The stack that a timeout calls for is shown with the failure.
      process.stderr.write(text);
    }
  }

  /** Counts ticks and not the clock, so that time spent suspended is not held against a policy. */
  private tick(): void {
    const { question, watcher } = this;
    if (!this.isGone) this.enforce(watcher?.look());
    if (question === undefined) return;
    settings.heartbeat?.beat();
    if ((watcher?.waitedSeconds ?? question.ticks++ / TICKS_A_SECOND) < question.seconds) return;
    const limit = watcher === undefined ? "" : " (stepSeconds)";
    const extra = question.extraSeconds === 0 ? "" : ", which includes time to start";
    void this.stop(`It timed out, with no answer in ${question.seconds} s${limit}${extra}.`, "timeout");
  }
}
