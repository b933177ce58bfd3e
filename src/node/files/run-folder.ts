import { appendFileSync, existsSync, readdirSync, renameSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { InputError, within } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { findGame } from "../../games/registry.js";
import { exportOnnx } from "../../learn/onnx.js";
import type { Checkpoint } from "../../learn/run/checkpoint.js";
import { metricsContradiction } from "../../learn/run/consistency.js";
import {
  decodeCheckpoint,
  decodeMetrics,
  decodePlan,
  encodeCheckpoint,
  encodeMetrics,
  encodePlan,
} from "../../learn/run/formats.js";
import { experimentOf, firstDifference, type RunPlan } from "../../learn/run/plan.js";
import type { Best, MetricsLine } from "../../learn/run/record.js";
import { validationNames } from "../../learn/run/validation.js";
import { encodePolicy } from "../../networks/policy-file.js";
import { EventsFile, removeEventsFiles } from "./events-file.js";
import { makeFolder, readBytes, withFile, writeOutput } from "./files.js";
import { lockFolder } from "./folder-lock.js";
import { RUN_FILES } from "./run-files.js";
import { checkNewPlace } from "./run-places.js";

const OWN_NAMES: readonly string[] = Object.values(RUN_FILES);
/** Leaves room below the limit for the rounds until the next save. */
const FULL_METRICS_BYTES = 0.9 * LIMITS.trainingFileBytes;

/** A kill in the middle of an atomic write leaves the file's name with a number after it. */
function isLeftOver(name: string): boolean {
  return !OWN_NAMES.includes(name) && OWN_NAMES.includes(name.replace(/\.\d{5,10}$/, ""));
}

/** `remedy` follows the message if the file cannot be decoded. */
function readStored<Data>(path: string, decode: (bytes: Uint8Array) => Data, remedy = ""): Data | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const bytes = readBytes(path, LIMITS.trainingFileBytes);
    return within(path, () => decode(bytes));
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${cause.message} ${remedy}`.trim(), { cause }) : cause;
  }
}

function missing(path: string): InputError {
  return new InputError(`${path}: There is no such file, and the run cannot go on without it.`);
}

/** The folder of one run, locked until the process ends. The checkpoint is the truth, and the rest follows from it. */
export class RunFolder {
  /** There from `mend` on. It gets only rounds that are saved, so TensorBoard never shows one that a kill takes back. */
  events: EventsFile | undefined;

  private constructor(
    readonly path: string,
    readonly plan: RunPlan,
    /** The last one that was saved. */
    public checkpoint: Checkpoint | undefined,
    public metrics: MetricsLine[],
  ) {}

  /** With `force`, it removes the files of any earlier run, and no others. */
  static create(path: string, plan: RunPlan, force: boolean): RunFolder {
    withFile(path, () => {
      makeFolder(path);
      lockFolder(path);
    });
    checkNewPlace(path, force);
    const folder = new RunFolder(path, plan, undefined, []);
    // The checkpoint goes last, so that a kill in between leaves a run that still resumes.
    const { checkpoint, ...others } = RUN_FILES;
    removeEventsFiles(path);
    folder.remove([...Object.values(others), checkpoint]);
    folder.mend();
    return folder;
  }

  /** Reads a stored run, and changes none of its files. */
  static open(path: string): RunFolder {
    withFile(path, () => lockFolder(path));
    const checkpointPath = join(path, RUN_FILES.checkpoint);
    const checkpoint = readStored(checkpointPath, decodeCheckpoint);
    const remedy = checkpoint && "Mend the file or delete it: the checkpoint is enough to go on.";
    const plan = readStored(join(path, RUN_FILES.plan), decodePlan, remedy) ?? checkpoint?.plan;
    if (plan === undefined || (checkpoint === undefined && existsSync(join(path, RUN_FILES.best)))) {
      throw missing(checkpointPath);
    }
    const difference = checkpoint && firstDifference(checkpoint.plan, plan);
    if (difference !== undefined) {
      throw new InputError(
        `${checkpointPath}: It is of another run than ${RUN_FILES.plan} describes: its ${difference}. A run cannot be changed: put back its own files, or start a new one with --tune and --set.`,
      );
    }
    const savedRound = checkpoint?.round ?? 0;
    const metrics =
      readStored(join(path, RUN_FILES.metrics), (bytes) => decodeMetrics(bytes, savedRound), remedy) ?? [];
    // Round 1 is saved before round 2 begins.
    if (checkpoint === undefined && metrics.length > 1) throw missing(checkpointPath);
    const fault = checkpoint && metricsContradiction(checkpoint, metrics);
    if (fault !== undefined) {
      throw new InputError(
        `${checkpointPath}: It does not agree with ${RUN_FILES.metrics}: ${fault}. Put back the files that the run wrote or, if the checkpoint is right, move ${RUN_FILES.metrics} away.`,
      );
    }
    return new RunFolder(
      path,
      plan,
      checkpoint,
      metrics.filter(({ round }) => round <= savedRound),
    );
  }

  pathOf(file: keyof typeof RUN_FILES): string {
    return join(this.path, RUN_FILES[file]);
  }

  /** Brings the other files into line with the checkpoint, as after a kill. */
  mend(): void {
    this.remove(withFile(this.path, () => readdirSync(this.path)).filter(isLeftOver));
    if (!existsSync(this.pathOf("plan"))) this.write("plan", encodePlan(this.plan));
    this.write("metrics", encodeMetrics(this.metrics));
    if (this.checkpoint !== undefined) this.writeBest(this.checkpoint.best);
    const exams = validationNames(experimentOf(this.plan));
    this.events = EventsFile.mended(this.path, exams, [...this.archivedBefore(this.metrics), ...this.metrics]);
  }

  /** Call it after `mend`. It needs no room on the disk, and it also takes off a line that was cut short. */
  dropUnsavedRounds(): void {
    const path = this.pathOf("metrics");
    this.metrics = this.metrics.filter(({ round }) => round <= (this.checkpoint?.round ?? 0));
    withFile(path, () => truncateSync(path, Buffer.byteLength(encodeMetrics(this.metrics))));
  }

  addRound(line: MetricsLine): void {
    const path = this.pathOf("metrics");
    withFile(path, () => appendFileSync(path, encodeMetrics([line])));
    this.metrics.push(line);
  }

  save(checkpoint: Checkpoint): void {
    const isNewBest = checkpoint.best.round !== this.checkpoint?.best.round;
    this.write("checkpoint", encodeCheckpoint(checkpoint));
    this.checkpoint = checkpoint;
    if (isNewBest) this.writeBest(checkpoint.best);
    this.events?.add(this.metrics);
  }

  /** Call it after `save`. Moves metrics that near the limit for reading them to a file of their own, and names it. */
  archiveFullMetrics(): string | undefined {
    const path = this.pathOf("metrics");
    if (withFile(path, () => statSync(path).size) < FULL_METRICS_BYTES) return undefined;
    const archive = this.archiveTo(this.metrics.at(-1));
    withFile(archive, () => renameSync(path, archive));
    this.metrics = this.metrics.slice(-1);
    this.write("metrics", encodeMetrics(this.metrics));
    return archive;
  }

  write(file: keyof typeof RUN_FILES, data: string | Uint8Array): void {
    writeOutput(this.pathOf(file), data, true);
  }

  private archiveTo(last: MetricsLine | undefined): string {
    return join(this.path, `metrics-to-${last?.round}.jsonl`);
  }

  /** The metrics that were set aside, oldest first. Each file ends with the line that the next begins with. */
  private archivedBefore([first]: readonly MetricsLine[]): MetricsLine[] {
    if (first === undefined || first.round === 1) return [];
    const lines = readStored(this.archiveTo(first), (bytes) => decodeMetrics(bytes, 0)) ?? [];
    return lines[0]?.round < first.round ? [...this.archivedBefore(lines), ...lines] : [];
  }

  private writeBest({ policy }: Best): void {
    this.write("best", encodePolicy(policy));
    if (policy.network.kind !== "layers") return;
    const { observation } = findGame(this.plan.game).shape(this.plan.config);
    this.write("onnx", exportOnnx(policy, observation.type));
  }

  private remove(names: readonly string[]): void {
    for (const path of names.map((name) => join(this.path, name))) withFile(path, () => rmSync(path, { force: true }));
  }
}
