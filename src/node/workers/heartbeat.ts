import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Watchdog } from "../../runtime/policy-runner.js";

export const DEFAULT_TIMEOUT_SECONDS = 10;
export const MEMORY_MEGABYTES = 1024;
export const MEMORY_BYTES = MEMORY_MEGABYTES * 2 ** 20;

export const enum Activity {
  /** No policy is running. */
  Idle,
  Loading,
  Deciding,
  /** For a policy's promise. Timers that other policies left behind can run meanwhile. */
  Waiting,
  /** Entrants' processes are being started or ended. Each times its own answers, and the rest is no policy's time. */
  Sandboxing,
  /** The thread has found itself over the limit on memory, and is ending. */
  OutOfMemory,
}

export function isInPolicy(activity: Activity): boolean {
  return activity === Activity.Deciding || activity === Activity.Waiting;
}

const enum Field {
  Pulse,
  Activity,
  Agent,
  Seed,
  Step,
  IsExcused,
  IsMemoryDue,
  Count,
}

/** Where in which episode a policy was called. */
export interface Turn {
  readonly seed: number;
  readonly step: number;
}

/** V8 limits the heap alone, and typed arrays lie outside it. Each test here is slower and surer than the last. */
function isOverMemory(): boolean {
  const { used_heap_size, external_memory } = getHeapStatistics();
  if (used_heap_size + external_memory <= MEMORY_BYTES) return false;
  setFlagsFromString("--expose-gc");
  // Typed arrays are freed in the background, which the second collection waits for.
  runInNewContext("gc(); gc();");
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers > MEMORY_BYTES;
}

/** What a thread is doing, in shared memory, so that its owner can tell even while the thread is stuck. */
export class Heartbeat implements Watchdog {
  private readonly fields: Int32Array;

  constructor(readonly memory = new SharedArrayBuffer(Field.Count * Int32Array.BYTES_PER_ELEMENT)) {
    this.fields = new Int32Array(memory);
  }

  /** 0 until the thread has started. Then it changes whenever a policy is loaded or called. */
  get pulse(): number {
    return Atomics.load(this.fields, Field.Pulse);
  }

  get activity(): Activity {
    return Atomics.load(this.fields, Field.Activity);
  }

  /** An agent of the policy that ran, or was waited for, last. */
  get agent(): number {
    return this.fields[Field.Agent];
  }

  /** That of the policy that is running or being waited for, if one is. */
  get turn(): Turn | undefined {
    if (!isInPolicy(this.activity)) return undefined;
    return { seed: this.fields[Field.Seed] >>> 0, step: this.fields[Field.Step] };
  }

  /** Whether the thread's time is no policy's fault: it waits for a slow reader, or hands over a long replay. */
  get isExcused(): boolean {
    return Atomics.load(this.fields, Field.IsExcused) === 1;
  }

  set isExcused(isExcused: boolean) {
    Atomics.store(this.fields, Field.IsExcused, Number(isExcused));
  }

  /** Measuring memory at every call would slow the games, so the owner asks for it now and then. */
  askForMemoryCheck(): void {
    Atomics.store(this.fields, Field.IsMemoryDue, 1);
  }

  /** Ends this thread if it is over the limit. */
  checkMemory(): void {
    this.fields[Field.IsMemoryDue] = 0;
    if (!isOverMemory()) return;
    this.fields[Field.Activity] = Activity.OutOfMemory;
    process.exit();
  }

  reach(seed: number, step: number): void {
    this.fields[Field.Seed] = seed;
    this.fields[Field.Step] = step;
  }

  enter(agent: number, activity = Activity.Deciding): void {
    if (this.fields[Field.IsMemoryDue] === 1) this.checkMemory();
    this.fields[Field.Agent] = agent;
    this.fields[Field.Activity] = activity;
    this.fields[Field.Pulse]++;
  }

  /** Says that the wait goes on, and is timed by someone else. */
  beat(): void {
    this.fields[Field.Pulse]++;
  }

  waitFor(agent: number): void {
    this.fields[Field.Activity] = Activity.Waiting;
    this.fields[Field.Agent] = agent;
  }

  leave(): void {
    this.fields[Field.Activity] = Activity.Idle;
  }
}
