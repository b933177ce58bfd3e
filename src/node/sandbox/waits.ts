// How long an entrant has kept the league waiting. The clock alone would also charge it for the game's own work, for
// its rivals' and for the machine's load.

/** In seconds. */
export interface Times {
  /** In which an answer was due. */
  clock: number;
  /** The part of that in which the league had nothing to do but wait. */
  idle: number;
  /** The entrant's processor time. */
  cpu: number;
  /** In which a thread of the entrant or the league's own could have run, but had no processor. */
  queued: number;
}

/** So that no entrant can hold a league up for ever, by keeping it busy or by lowering its own priority. */
const LEAST_SHARE = 1 / 20;

const none = (): Times => ({ clock: 0, idle: 0, cpu: 0, queued: 0 });

/** An entrant's threads may queue behind each other, so time in which one of them ran always counts. */
function counted({ clock, idle, cpu, queued }: Times): number {
  return Math.max(idle - queued, Math.min(idle, cpu), clock * LEAST_SHARE);
}

export class Waits {
  private step = none();
  /** Of the steps that were given no time to start. */
  private readonly plain = none();
  /** The time that the step in hand is given to start. */
  private extraSeconds = 0;
  private readonly earlier = { overrun: 0, startingCpu: 0 };

  get isStarting(): boolean {
    return this.extraSeconds > 0;
  }

  get stepSeconds(): number {
    return counted(this.step);
  }

  /** Without the time that it was given to start. */
  get episodeSeconds(): number {
    const overrun = this.isStarting ? Math.max(0, this.stepSeconds - this.extraSeconds) : 0;
    return counted(this.plain) + this.earlier.overrun + overrun;
  }

  /** The processor time that went into starting. */
  get startingCpuSeconds(): number {
    return this.earlier.startingCpu + Math.min(this.step.cpu, this.extraSeconds);
  }

  /** Ends the step in hand, and begins one that is given this time to start. */
  begin(extraSeconds: number): void {
    this.earlier.overrun = this.episodeSeconds - counted(this.plain);
    this.earlier.startingCpu = this.startingCpuSeconds;
    this.extraSeconds = extraSeconds;
    this.step = none();
  }

  add(kind: keyof Times, seconds: number): void {
    this.step[kind] += seconds;
    if (!this.isStarting) this.plain[kind] += seconds;
  }
}
