import { type Breach, breachOf } from "./breaches.js";
import type { Launch } from "./launch.js";
import { MEGABYTE, type SandboxLimits } from "./options.js";
import type { ProcessUsage } from "./usage.js";

function total(processes: readonly ProcessUsage[], measure: (usage: ProcessUsage) => number): number {
  return processes.reduce((sum, each) => sum + measure(each), 0);
}

/** Keeps the limits that span an entrant's processes or its whole episode, which the kernel cannot. */
export class Watcher {
  private waitedSeconds = 0;
  private startingSeconds = 0;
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
    return this.waitedSeconds > this.limits.episodeSeconds ? breachOf(this.limits, "episodeSeconds") : undefined;
  }

  printed(text: string): Breach | undefined {
    this.printedBytes += Buffer.byteLength(text);
    return this.isTooLong(this.printedBytes) ? breachOf(this.limits, "outputMegabytes") : undefined;
  }

  /** `bytes` have come since its last answer. */
  heard(bytes: number): Breach | undefined {
    return this.isTooLong(bytes) ? breachOf(this.limits, "outputMegabytes", ", in one answer") : undefined;
  }

  /** Looks at answers 1, 2, 4, 8 and so on, since a quick episode can be over before the clock calls for a look. */
  answered(): Breach | undefined {
    this.answers++;
    return (this.answers & (this.answers - 1)) === 0 ? this.look() : undefined;
  }

  look(): Breach | undefined {
    const { limits } = this;
    const { processes = [], scratchBytes = 0 } = this.launch.usage?.() ?? {};
    if (total(processes, ({ threads }) => threads) > limits.processes) return breachOf(limits, "processes");
    if (scratchBytes > limits.scratchMegabytes * MEGABYTE) return breachOf(limits, "scratchMegabytes");
    if (this.isOverMemory(processes)) return breachOf(limits, "memoryMegabytes");
    const cpuSeconds = total(processes, (each) => each.cpuSeconds) - this.startingSeconds;
    return cpuSeconds > limits.episodeSeconds ? breachOf(limits, "episodeSeconds", ", in processor time") : undefined;
  }

  private isTooLong(bytes: number): boolean {
    return bytes > this.limits.outputMegabytes * MEGABYTE;
  }

  private isOverMemory(processes: readonly ProcessUsage[]): boolean {
    const most = this.limits.memoryMegabytes * MEGABYTE;
    if (processes.some(({ bytes }) => bytes > most)) return true;
    const isOver = total(processes, ({ bytes }) => bytes) > most && total(processes, (each) => each.ownBytes()) > most;
    // For the moment between vfork and exec, a child shows all of its parent's memory as its own.
    const isOverAgain = isOver && this.wasOverMemory;
    this.wasOverMemory = isOver;
    return isOverAgain;
  }
}
