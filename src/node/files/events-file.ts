import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { MetricsLine } from "../../learn/run/record.js";
import { Curves } from "../../learn/tensorboard/curves.js";
import { openingRecords } from "../../learn/tensorboard/events.js";
import { withFile } from "./files.js";

/** The number is the run's start, in milliseconds. With the metrics, it decides every byte of the file. */
const OWN_NAME = /^events\.out\.tfevents\.([1-9]\d{0,14})\.marchland$/;

function startsIn(folder: string): number[] {
  return withFile(folder, () => readdirSync(folder)).flatMap((name) => OWN_NAME.exec(name)?.slice(1).map(Number) ?? []);
}

function pathIn(folder: string, start: number): string {
  return join(folder, `events.out.tfevents.${start}.marchland`);
}

export function removeEventsFiles(folder: string, kept?: string): void {
  const paths = startsIn(folder).map((start) => pathIn(folder, start));
  for (const path of paths.filter((each) => each !== kept)) withFile(path, () => rmSync(path));
}

/** The file of a run's curves that TensorBoard reads. */
export class EventsFile {
  readonly path: string;
  private readonly curves: Curves;

  private constructor(
    folder: string,
    exams: readonly string[],
    private readonly start: number,
  ) {
    this.path = pathIn(folder, start);
    this.curves = new Curves(exams, start / 1000);
  }

  /**
   * Leaves the folder with one file, of exactly these rounds. A TensorBoard that is open never reads a byte twice, so
   * a file only grows. One that holds anything else makes way for a new name that sorts later.
   */
  static mended(folder: string, exams: readonly string[], history: readonly MetricsLine[]): EventsFile {
    const last = Math.max(0, ...startsIn(folder));
    let file = new EventsFile(folder, exams, last);
    if (last === 0 || !file.complete(history)) {
      const start = Date.now() - Math.round(1000 * (history.at(-1)?.seconds ?? 0));
      file = new EventsFile(folder, exams, Math.max(start, last + 1));
      file.complete(history);
    }
    removeEventsFiles(folder, file.path);
    return file;
  }

  /** Skips the rounds that it has. */
  add(lines: readonly MetricsLine[]): void {
    withFile(this.path, () => appendFileSync(this.path, Buffer.concat(this.curves.recordsOf(lines))));
  }

  /** Appends what the file lacks of the history, or tells that it is no start of it. */
  private complete(history: readonly MetricsLine[]): boolean {
    const whole = Buffer.concat([...openingRecords(this.start / 1000), ...this.curves.recordsOf(history)]);
    return withFile(this.path, () => {
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      const isStart = size === 0 || (size <= whole.length && readFileSync(this.path).equals(whole.subarray(0, size)));
      if (isStart) appendFileSync(this.path, whole.subarray(size));
      return isStart;
    });
  }
}
