import type { Checkpoint } from "./formats.js";
import type { MetricsLine } from "./record.js";
import type { Run } from "./run.js";

const SECONDS_BETWEEN_SAVES = 3;
/** How long Ctrl-C waits for the round in hand. Rounds that take longer are each saved, so dropping one loses no other. */
const GRACE_SECONDS = 1;
/** How many rounds foretell the next one's time. */
const RECENT_ROUNDS = 3;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type Ending = "rounds" | "time" | "interrupted";

/** One stretch of a run, from a start or a resume to a stop. */
export interface Sitting {
  /** Seconds since the sitting began. */
  clock(): number;
  /** The run's seconds before it. */
  readonly earlierSeconds: number;
  /** The most rounds, and the time on the clock by which the last must be over. Either may be infinite. */
  readonly rounds: number;
  readonly deadline: number;
  readonly signal: AbortSignal;
  onRound(line: MetricsLine): void;
  save(checkpoint: Checkpoint): void;
}

/** Whether `work` ended by itself, and not at the deadline or after the grace that follows the signal. */
async function endsInTime(work: Promise<unknown>, { clock, deadline, signal }: Sitting): Promise<boolean> {
  const timers: ReturnType<typeof setTimeout>[] = [];
  let onAbort = (): void => {};
  const cutOff = new Promise<false>((resolve) => {
    const cutIn = (seconds: number): void => {
      if (seconds * 1000 < LONGEST_TIMER_MS) timers.push(setTimeout(resolve, Math.max(0, seconds * 1000), false));
    };
    cutIn(deadline - clock());
    onAbort = () => cutIn(GRACE_SECONDS);
    signal.addEventListener("abort", onAbort);
  });
  try {
    return await Promise.race([work.then(() => true), cutOff]);
  } finally {
    signal.removeEventListener("abort", onAbort);
    for (const timer of timers) clearTimeout(timer);
  }
}

/**
 * Plays rounds until a limit or the signal, and saves on the way and at the end. If a round fails or must be dropped,
 * the trainer is in the middle of it: the last save stands, and the caller must stop the crew.
 */
export async function sit(run: Run, sitting: Sitting): Promise<Ending> {
  const { clock, signal, deadline } = sitting;
  const lastRound = run.standing.round + sitting.rounds;
  const cutShort = (): Ending => (signal.aborted ? "interrupted" : "time");
  let saved = { round: run.standing.round, at: clock() };
  let trainingSeconds: number[] = [];
  let validationSeconds = 0;

  function save(): void {
    if (run.standing.round > saved.round) sitting.save(run.checkpoint());
    saved = { round: run.standing.round, at: clock() };
  }

  function ending(): Ending | undefined {
    if (signal.aborted) return "interrupted";
    if (run.standing.round >= lastRound) return "rounds";
    const foreseen = Math.max(0, ...trainingSeconds) + (run.isValidationDue ? validationSeconds : 0);
    return clock() + foreseen > deadline ? "time" : undefined;
  }

  if (run.standing.round === 0 && !ending() && !(await endsInTime(run.measureBaselines(), sitting))) return cutShort();
  for (;;) {
    const reason = ending();
    if (reason !== undefined) {
      save();
      return reason;
    }
    const start = clock();
    let trainedAt = start;
    const advancing = run.advance(() => {
      trainedAt = clock();
    });
    if (!(await endsInTime(advancing, sitting))) return cutShort();
    const report = await advancing;
    const end = clock();
    trainingSeconds = [...trainingSeconds, trainedAt - start].slice(-RECENT_ROUNDS);
    if (report.validation) validationSeconds = end - trainedAt;
    const { round, totalSteps } = run.standing;
    sitting.onRound({ round, seconds: Number((sitting.earlierSeconds + end).toFixed(3)), totalSteps, ...report });
    if (round === 1 || end - start >= GRACE_SECONDS || end - saved.at >= SECONDS_BETWEEN_SAVES) save();
  }
}
