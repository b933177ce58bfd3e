import { DiskFullError } from "../core/errors.js";
import { shellWord } from "../core/words.js";
import { type Experiment, TrainingError } from "../learn/algorithm.js";
import { findAlgorithm } from "../learn/algorithms.js";
import { trainingReport } from "../learn/report/index.js";
import { standingsIn } from "../learn/run/checkpoint.js";
import type { RunJob } from "../learn/run/jobs.js";
import { experimentOf, isChosenByRating, type RunPlan, rolesOf } from "../learn/run/plan.js";
import { Run } from "../learn/run/run.js";
import { type Ending, trainingLoop } from "../learn/run/training-loop.js";
import { validationNames } from "../learn/run/validation.js";
import { RunFolder } from "../node/files/run-folder.js";
import { checkNewPlace, makeDefaultPlace } from "../node/files/run-places.js";
import { ClusterError } from "../node/workers/cluster/cluster.js";
import { PolicyFault } from "../node/workers/messages.js";
import { Pool, workplaceOf } from "../node/workers/pool.js";
import { fail, printJson, printLines, printTraceback, warn, warnOfNoEffect } from "./output.js";
import { save } from "./save.js";
import { listenForStop, stopped, unlessStopped } from "./stopping.js";
import { type Limits, limitsOf, newPlan, openStoredRun, type TrainOptions } from "./train-plan.js";
import { Progress } from "./train-progress.js";
import { summarise, summaryLines } from "./train-text.js";
import { warnOfPolicies } from "./workers.js";

/** Seconds since the process began. */
function clock(): number {
  return performance.now() / 1000;
}

/** Leaves time to save and to write the report, which grows with the run. */
function deadlineOf({ seconds }: Limits): number {
  return Math.max(seconds * 0.9, seconds * 0.998 - 1);
}

async function trainWithProgress(run: Run, folder: RunFolder, limits: Limits): Promise<Ending> {
  const progress = new Progress(findAlgorithm(folder.plan.algorithm).round, limits, clock);
  try {
    return await trainingLoop(run, {
      clock,
      earlierSeconds: folder.metrics.at(-1)?.seconds ?? 0,
      rounds: limits.rounds,
      deadline: deadlineOf(limits),
      signal: stopped,
      onRound(line) {
        folder.addRound(line);
        const { best, pool } = run.standing;
        progress.show(line, {
          best: isChosenByRating(folder.plan) ? undefined : best,
          rating: pool?.members.at(-1)?.rating,
        });
      },
      save(checkpoint) {
        folder.save(checkpoint);
        const archive = folder.archiveFullMetrics();
        if (archive !== undefined)
          warn(`The metrics so far are now in ${archive}. The report shows only later rounds.`);
      },
    });
  } finally {
    progress.stop();
    folder.dropUnsavedRounds();
  }
}

function writeReport(folder: RunFolder, experiment: Experiment): void {
  const { plan, checkpoint, metrics } = folder;
  if (checkpoint === undefined) return;
  const { baselines, best } = checkpoint;
  const facts = { ...plan, game: experiment.game, exams: validationNames(experiment), metrics, baselines, best };
  save(folder.pathOf("report"), () => trainingReport({ ...facts, standings: standingsIn(checkpoint) }), true);
}

function finish(folder: RunFolder, experiment: Experiment, ending: Ending, options: TrainOptions): void {
  writeReport(folder, experiment);
  const summary = summarise(folder, validationNames(experiment), ending);
  if (options.json) printJson(summary);
  else printLines(summaryLines(summary, folder));
}

function reportFailure(error: Error, folder: RunFolder | undefined): void {
  const saved = folder?.checkpoint;
  const kept = saved && `The checkpoint of ${findAlgorithm(saved.plan.algorithm).round} ${saved.round} is kept`;
  const advice =
    error instanceof DiskFullError ? `: go on with --resume ${shellWord(folder?.path ?? "")}` : ` in ${folder?.path}`;
  fail(kept ? `${error.message} ${kept}${advice}.` : error.message);
  if (error.cause instanceof PolicyFault) printTraceback(error.cause.fault.traceback);
}

function createPool(plan: RunPlan, options: TrainOptions): Pool<RunJob, unknown> {
  const { game } = plan;
  const workplace = workplaceOf(options);
  const roles = rolesOf(plan);
  if (roles.length === 0 && options.timeout !== undefined) {
    warnOfNoEffect("--timeout", "only a teacher or an opponent is timed");
  }
  const teams = roles.map(({ spec, size }) => ({ spec, size }));
  return new Pool({ kind: "training", game, plan, roles, teams, timeout: options.timeout }, workplace);
}

export async function trainCommand(gameName: string | undefined, options: TrainOptions): Promise<void> {
  const { out, force = false } = options;
  let folder = options.resume === undefined ? undefined : openStoredRun(gameName, options);
  const plan = folder?.plan ?? newPlan(gameName, options);
  const limits = limitsOf(plan, options);
  const pool = createPool(plan, options);
  if (folder === undefined && out !== undefined) checkNewPlace(out, force);
  const experiment = experimentOf(plan);
  try {
    listenForStop();
    let ending: Ending;
    try {
      warnOfPolicies(await unlessStopped(pool.start()));
      // The trainer may refuse its settings or its state, so no file changes before it is made.
      const run = new Run(plan, findAlgorithm(plan.algorithm), experiment, pool, folder?.checkpoint);
      folder?.mend();
      folder ??= RunFolder.create(out ?? makeDefaultPlace(plan), plan, force);
      ending = await trainWithProgress(run, folder, limits);
    } finally {
      await pool.close();
    }
    finish(folder, experiment, ending, options);
  } catch (error) {
    if (!(error instanceof TrainingError || error instanceof ClusterError || error instanceof DiskFullError))
      throw error;
    reportFailure(error, folder);
    // The curves may show what went wrong.
    if (!(error instanceof DiskFullError) && folder !== undefined) writeReport(folder, experiment);
  }
}
