import { type Breach, breachOf } from "./breaches.js";
import type { Launch } from "./launch.js";
import { MEGABYTE, type SandboxLimits } from "./options.js";
import type { ProcessUsage } from "./usage.js";

function total(processes: readonly ProcessUsage[], measure: (usage: ProcessUsage) => number): number {
  return processes.reduce((sum, each) => sum + measure(each), 0);
}

/** Keeps the limits that span an entrant's processes or its whole episode, which the kernel cannot. */
export class Watcher {
  /** The most that it has been seen to use of each limit. */
  readonly used: Partial<Record<keyof SandboxLimits, number>> = {};
  private waitedSeconds = 0;
  private startingSeconds = 0;
  private answeringSeconds = 0;
  private printedBytes = 0;
  private answers = 0;
  private wasOverMemory = false;

  constructor(
    private readonly limits: SandboxLimits,
    private readonly launch: Launch,
  ) {}

  /** Time in which an answer was due. The time that it is given to start is not held against it. */
  waited(seconds: number, isStarting: boolean): Breach | undefined {
    if (isStarting) this.startingSeconds += seconds;
    else this.waitedSeconds += seconds;
    return this.note("episodeSeconds", this.waitedSeconds);
  }

  printed(text: string): Breach | undefined {
    this.printedBytes += Buffer.byteLength(text);
    return this.note("outputMegabytes", this.printedBytes / MEGABYTE);
  }

  /** `bytes` have come since its last answer. */
  heard(bytes: number): Breach | undefined {
    return this.note("outputMegabytes", bytes / MEGABYTE, ", in one answer");
  }

  /** Looks at answers 1, 2, 4, 8 and so on, since a quick episode can be over before the clock calls for a look. */
  answered(seconds: number): Breach | undefined {
    // These two are only noted. Their limits go by `waited`, which leaves out time spent suspended.
    this.answeringSeconds += seconds;
    this.note("stepSeconds", seconds);
    this.note("episodeSeconds", this.answeringSeconds);
    this.answers++;
    return (this.answers & (this.answers - 1)) === 0 ? this.look() : undefined;
  }

  look(): Breach | undefined {
    const usage = this.launch.usage?.();
    if (usage === undefined) return undefined;
    const { processes, scratchBytes } = usage;
    const threads = total(processes, (each) => each.threads);
    const cpuSeconds = total(processes, (each) => each.cpuSeconds) - this.startingSeconds;
    return (
      this.note("processes", threads) ??
      (scratchBytes === undefined ? undefined : this.note("scratchMegabytes", scratchBytes / MEGABYTE)) ??
      this.note("memoryMegabytes", this.memoryOf(processes) / MEGABYTE) ??
      this.note("episodeSeconds", cpuSeconds, ", in processor time")
    );
  }

  private note(name: keyof SandboxLimits, amount: number, how = ""): Breach | undefined {
    this.used[name] = Math.max(this.used[name] ?? 0, amount);
    return amount > this.limits[name] ? breachOf(this.limits, name, how) : undefined;
  }

  private memoryOf(processes: readonly ProcessUsage[]): number {
    const most = this.limits.memoryMegabytes * MEGABYTE;
    const largest = Math.max(0, ...processes.map(({ bytes }) => bytes));
    const rough = total(processes, ({ bytes }) => bytes);
    const together = rough > most && largest <= most ? total(processes, (each) => each.ownBytes()) : rough;
    // For the moment between vfork and exec, a child shows all of its parent's memory as its own.
    const isInDoubt = together > most && !this.wasOverMemory;
    this.wasOverMemory = together > most;
    return isInDoubt ? largest : together;
  }
}
