import type { Plan } from "../evaluate/plan.js";
import { checkEvaluationFiles, type EvaluationFiles } from "../node/files/evaluation-files.js";
import { playPlan } from "../node/workers/episodes.js";
import { workplaceOf } from "../node/workers/pool.js";
import type { ScenarioOptions } from "./config-options.js";
import { episodeBar } from "./episode-bar.js";
import { warnOfNoEffect } from "./output.js";
import { type FileKind, warnOfEnding } from "./save.js";
import { stopped } from "./stopping.js";
import { warnOfPolicies } from "./workers.js";

const REPORT: FileKind = { flag: "--report", format: "an HTML page", endings: [".html", ".htm"] };
const CSV: FileKind = { flag: "--csv", format: "comma-separated text", endings: [".csv"] };

export interface EvalOptions extends ScenarioOptions, EvaluationFiles {
  readonly policy?: readonly string[];
  readonly suite?: string;
  readonly seeds?: string;
  readonly team?: string;
  readonly replace?: string;
  readonly roundRobin?: boolean;
  readonly workers?: number;
  readonly cluster?: string;
  readonly timeout?: number;
  /** The file in which `marchland.cluster` has pickled its caller's functions. */
  readonly callables?: string;
  readonly json?: boolean;
}

export function checkOutputs(options: EvalOptions): void {
  const { report, csv, force } = options;
  checkEvaluationFiles(options);
  warnOfEnding(report, REPORT);
  warnOfEnding(csv, CSV);
  if (force && (report ?? csv) === undefined) warnOfNoEffect("--force", "no --report or --csv is given");
}

/** The bar draws only on a terminal. */
export async function playWithProgress(plan: Plan, options: EvalOptions): ReturnType<typeof playPlan> {
  const workplace = workplaceOf(options);
  const bar = episodeBar();
  bar.start(plan.tasks.length, 0);
  try {
    const report = options.report !== undefined;
    return await playPlan(plan, workplace, {
      timeout: options.timeout,
      callables: options.callables === undefined ? undefined : { file: options.callables },
      keeps: { replay: report, track: report },
      signal: stopped,
      onLoaded: warnOfPolicies,
      onProgress: () => bar.increment(),
    });
  } finally {
    bar.stop();
  }
}
