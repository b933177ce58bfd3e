import { performance } from "node:perf_hooks";
import { type Breach, breachOf } from "./breaches.js";
import type { Launch } from "./launch.js";
import { MEGABYTE, type SandboxLimits } from "./options.js";
import { type ProcessUsage, queuedSecondsOf } from "./usage.js";
import { type Times, Waits } from "./waits.js";

/** Between two readings of the clock. Any more was spent suspended. */
const LONGEST_SECONDS = { idle: 0.1, clock: 1 };
/** Adding up the memory of many large processes holds the league up. Any more than this is charged to the entrant. */
const FREE_LOOK_SECONDS = 0.025;
/** Reading answers keeps the league from waiting, and is charged at this rate. */
const ANSWER_BYTES_A_SECOND = 20 * MEGABYTE;

function clockSeconds(): number {
  return performance.now() / 1000;
}

function idleSeconds(): number {
  return performance.nodeTiming.idleTime / 1000;
}

function ownQueuedSeconds(): number {
  return queuedSecondsOf("/proc/thread-self");
}

function total(processes: readonly ProcessUsage[], measure: (usage: ProcessUsage) => number): number {
  return processes.reduce((sum, each) => sum + measure(each), 0);
}

/** Keeps the limits that span an entrant's processes or its whole episode, which the kernel cannot. */
export class Watcher {
  /** The most that it has been seen to use of each limit. */
  readonly used: Partial<Record<keyof SandboxLimits, number>> = {};
  private readonly waits = new Waits();
  private readonly last: Times = { clock: 0, idle: 0, cpu: 0, queued: ownQueuedSeconds() };
  private isAsked = false;
  private lookingSeconds = 0;
  private answeredBytes = 0;
  private printedBytes = 0;
  private answers = 0;
  private wasOverMemory = false;

  constructor(
    private readonly limits: SandboxLimits,
    private readonly launch: Launch,
  ) {}

  /** For the answer that is due, or was last. */
  get waitedSeconds(): number {
    return this.waits.stepSeconds;
  }

  /** `extraSeconds` are for starting, and are not held against it. */
  asked(extraSeconds: number): void {
    this.waits.begin(extraSeconds);
    this.isAsked = true;
    this.last.clock = clockSeconds();
    this.last.idle = idleSeconds();
  }

  printed(text: string): Breach | undefined {
    this.printedBytes += Buffer.byteLength(text);
    return this.note("outputMegabytes", this.printedBytes / MEGABYTE);
  }

  /** `bytes` have come in all. */
  heard(bytes: number): Breach | undefined {
    return this.note("outputMegabytes", (bytes - this.answeredBytes) / MEGABYTE, ", in one answer");
  }

  /** Looks at answers 1, 2, 4, 8 and so on, since a quick episode can be over before the clock calls for a look. */
  answered(bytes: number): Breach | undefined {
    this.answeredBytes = bytes;
    this.answers++;
    const { isStarting } = this.waits;
    const breach = isStarting || (this.answers & (this.answers - 1)) === 0 ? this.look() : this.readClock();
    // Its `Child` keeps this limit.
    if (!isStarting) this.note("stepSeconds", this.waitedSeconds);
    this.isAsked = false;
    return breach;
  }

  look(): Breach | undefined {
    const usage = this.launch.usage?.();
    if (usage === undefined) return this.readClock();
    const { processes, scratchBytes } = usage;
    const threads = total(processes, (each) => each.threads);
    const cpu = total(processes, (each) => each.cpuSeconds);
    this.advance("cpu", cpu);
    this.advance("queued", ownQueuedSeconds() + total(processes, (each) => each.queuedSeconds));
    return (
      this.note("processes", threads) ??
      (scratchBytes === undefined ? undefined : this.note("scratchMegabytes", scratchBytes / MEGABYTE)) ??
      this.note("memoryMegabytes", this.memoryOf(processes) / MEGABYTE) ??
      this.readClock() ??
      this.note("episodeSeconds", cpu - this.waits.startingCpuSeconds, ", in processor time")
    );
  }

  private readClock(): Breach | undefined {
    if (this.isAsked) {
      this.advance("clock", clockSeconds(), LONGEST_SECONDS.clock);
      this.advance("idle", idleSeconds(), LONGEST_SECONDS.idle);
    }
    const causedSeconds = this.answeredBytes / ANSWER_BYTES_A_SECOND + this.lookingSeconds;
    return this.note("episodeSeconds", this.waits.episodeSeconds + causedSeconds);
  }

  /** A total falls when a thread ends. */
  private advance(kind: keyof Times, reading: number, most = Number.POSITIVE_INFINITY): void {
    this.waits.add(kind, Math.min(Math.max(0, reading - this.last[kind]), most));
    this.last[kind] = reading;
  }

  private note(name: keyof SandboxLimits, amount: number, how = ""): Breach | undefined {
    this.used[name] = Math.max(this.used[name] ?? 0, amount);
    return amount > this.limits[name] ? breachOf(this.limits, name, how) : undefined;
  }

  private exactMemoryOf(processes: readonly ProcessUsage[]): number {
    const before = clockSeconds() - ownQueuedSeconds();
    const bytes = total(processes, (each) => each.ownBytes());
    const seconds = Math.min(clockSeconds() - ownQueuedSeconds() - before, LONGEST_SECONDS.clock);
    this.lookingSeconds += Math.max(0, seconds - FREE_LOOK_SECONDS);
    return bytes;
  }

  private memoryOf(processes: readonly ProcessUsage[]): number {
    const most = this.limits.memoryMegabytes * MEGABYTE;
    const largest = Math.max(0, ...processes.map(({ bytes }) => bytes));
    const rough = total(processes, ({ bytes }) => bytes);
    const together = rough > most && largest <= most ? this.exactMemoryOf(processes) : rough;
    // For the moment between vfork and exec, a child shows all of its parent's memory as its own.
    const isInDoubt = together > most && !this.wasOverMemory;
    this.wasOverMemory = together > most;
    return isInDoubt ? largest : together;
  }
}
