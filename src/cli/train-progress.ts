import { SingleBar } from "cli-progress";
import { asWhole } from "../evaluate/report/format.js";
import type { Best, MetricsLine } from "../learn/run/record.js";
import { printable } from "./output.js";
import type { Limits } from "./train-plan.js";
import { durationText, scoreText } from "./train-text.js";

const PLAIN_LINE_SECONDS = 10;
/** Speed is taken over this many rounds, so that it follows the curriculum without jumping about. */
const SPEED_ROUNDS = 10;

/** The best validation score and the latest rating, in a run where they mean something. */
interface Marks {
  readonly best?: Pick<Best, "round" | "score">;
  readonly rating?: number;
}

/** The progress line on standard error: redrawn on a terminal, and elsewhere printed now and then. */
export class Progress {
  private readonly bar = new SingleBar({
    format: () => this.text(),
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
  });
  private readonly recent: { readonly at: number; readonly steps: number }[];
  private facts: string[] = ["starting"];
  private played = 0;
  private printedAt: number;

  constructor(
    private readonly roundName: string,
    private readonly limits: Limits,
    private readonly clock: () => number,
  ) {
    this.printedAt = clock();
    this.recent = [{ at: clock(), steps: 0 }];
    this.bar.start(1, 0);
  }

  show({ round, stage, steps, score }: MetricsLine, { best, rating }: Marks): void {
    const at = this.clock();
    this.played++;
    this.recent.push({ at, steps });
    if (this.recent.length > SPEED_ROUNDS + 1) this.recent.shift();
    const speed = this.recent.slice(1).reduce((sum, entry) => sum + entry.steps, 0) / (at - this.recent[0].at);
    this.facts = [
      `${this.roundName} ${round}`,
      printable(stage),
      `${speed.toLocaleString("en", { notation: "compact" })} steps/s`,
      `score ${scoreText(score)}`,
      ...(rating === undefined ? [] : [`rating ${asWhole(rating)}`]),
      // The first round's score would stand beside a rising one until the next validation, and look like a fault.
      ...(best === undefined || best.round === 1 ? [] : [`best ${scoreText(best.score)}`]),
    ];
    if (process.stderr.isTTY || at - this.printedAt < PLAIN_LINE_SECONDS) return;
    this.printedAt = at;
    console.error(this.text());
  }

  stop(): void {
    this.bar.stop();
  }

  private secondsLeft(): number {
    const { recent, limits } = this;
    const roundSeconds = (recent[recent.length - 1].at - recent[0].at) / (recent.length - 1);
    const byRounds = this.played === 0 ? Infinity : (limits.rounds - this.played) * roundSeconds;
    return Math.max(0, Math.min(byRounds, limits.seconds - this.clock()));
  }

  private text(): string {
    const left = this.secondsLeft();
    const text = [...this.facts, ...(Number.isFinite(left) ? [`${durationText(left)} left`] : [])].join("  ");
    // A line that wraps cannot be redrawn.
    return text.slice(0, (process.stderr.columns || Infinity) - 1);
  }
}
