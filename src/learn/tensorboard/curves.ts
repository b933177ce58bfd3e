import type { MetricsLine } from "../run/record.js";
import { scalarsRecord } from "./events.js";

/** Turns a run's lines of metrics, in their order, into points for TensorBoard. */
export class Curves {
  private last: MetricsLine | undefined;
  private stage = 0;

  /** `origin` is the wall time at which the run would have begun if it had never stopped. */
  constructor(
    private readonly exams: readonly string[],
    private readonly origin: number,
  ) {}

  /** The record of each line that is later than all before it. */
  recordsOf(lines: readonly MetricsLine[]): Uint8Array[] {
    return lines.flatMap((line) => {
      if (line.round <= (this.last?.round ?? 0)) return [];
      if (line.stage !== this.last?.stage) this.stage++;
      const points = Object.entries(this.scalarsOf(line)).filter(([, value]) => Number.isFinite(value));
      this.last = line;
      return [scalarsRecord(this.origin + line.seconds, line.totalSteps, points)];
    });
  }

  /** NaN stands for no point. */
  private scalarsOf(line: MetricsLine): Record<string, number> {
    const { round, seconds, steps, episodes, score, figures, species, validation } = line;
    const began = round === 1 ? 0 : (this.last?.seconds ?? Number.NaN);
    const exams = this.exams.length > 1 ? (validation?.exams ?? []) : [];
    return {
      "score/training": score,
      "score/validation": validation?.score ?? Number.NaN,
      "score/rating": validation?.rating ?? Number.NaN,
      ...Object.fromEntries(exams.map((value, at) => [`exams/${this.exams[at]}`, value])),
      ...Object.fromEntries(Object.entries(figures).map(([name, value]) => [`figures/${name}`, value])),
      "figures/species": species ? Object.keys(species).length : Number.NaN,
      "progress/round": round,
      "progress/stage": this.stage,
      "progress/episodes": episodes,
      "progress/stepsPerSecond": steps / (seconds - began),
    };
  }
}
