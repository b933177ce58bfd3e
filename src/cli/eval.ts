import { SingleBar } from "cli-progress";
import { layeredConfig } from "../core/config-layers.js";
import { InputError, quote, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { type EvaluationRequest, makePlan, type Plan } from "../evaluate/plan.js";
import { sampleOf } from "../evaluate/sample.js";
import { parseSeeds } from "../evaluate/seeds.js";
import { findGame } from "../games/registry.js";
import { checkEvaluationFiles, type EvaluationFiles, saveEvaluation } from "../node/files/evaluation-files.js";
import { ModelError } from "../node/llm/model-error.js";
import { playPlan } from "../node/workers/episodes.js";
import { workplaceOf } from "../node/workers/pool.js";
import { readScenarios, type ScenarioOptions } from "./config-options.js";
import { evaluationLines, failureLines } from "./eval-text.js";
import { ExitStatus, fail, printable, printJson, printLines, reportError, warn, warnOfNoEffect } from "./output.js";
import { type FileKind, warnOfEnding } from "./save.js";
import { listenForStop, stopped } from "./stopping.js";
import { warnOfUnusedKeys } from "./unused-keys.js";
import { warnOfPolicies } from "./workers.js";

const DEFAULT_SEEDS = "0..99";
const REPORT: FileKind = { flag: "--report", format: "an HTML page", endings: [".html", ".htm"] };
const CSV: FileKind = { flag: "--csv", format: "comma-separated text", endings: [".csv"] };

interface EvalOptions extends ScenarioOptions, EvaluationFiles {
  readonly policy?: readonly string[];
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

function teamOf({ team, replace }: EvalOptions): EvaluationRequest["team"] {
  if (team === undefined) {
    if (replace !== undefined) throw new InputError("--replace needs a team whose members to replace. Add --team.");
    return undefined;
  }
  const counts = (replace ?? "1").split(",");
  if (!counts.every((text) => /^\d+$/.test(text.trim()))) {
    throw new InputError(`--replace takes numbers of agents, such as 1,2,5, not ${quote(replace)}.`);
  }
  return { spec: team, replace: [...new Set(counts.map(Number))] };
}

function planOf(game: Game, options: EvalOptions): Plan {
  const scenarios = readScenarios(options);
  const plan = makePlan({
    game,
    seeds: within("--seeds", () => parseSeeds(options.seeds ?? DEFAULT_SEEDS)),
    scenarios: scenarios.map(({ map, layers }) => ({ map: map?.source ?? null, config: layeredConfig(game, layers) })),
    policies: options.policy ?? [game.defaultPolicy],
    team: teamOf(options),
    roundRobin: options.roundRobin,
  });
  warnOfUnusedKeys(game, scenarios[0].layers, {
    policies: [...plan.policies, ...(plan.team ? [plan.team.spec] : [])],
    instead: { configs: plan.scenarios.map(({ config }) => config), reason: "--round-robin seats the policies itself" },
  });
  return plan;
}

function checkOutputs(options: EvalOptions): void {
  const { report, csv, force } = options;
  checkEvaluationFiles(options);
  warnOfEnding(report, REPORT);
  warnOfEnding(csv, CSV);
  if (force && (report ?? csv) === undefined) warnOfNoEffect("--force", "no --report or --csv is given");
}

/** The bar draws only on a terminal. */
async function playWithProgress(plan: Plan, options: EvalOptions): ReturnType<typeof playPlan> {
  const workplace = workplaceOf(options);
  const format = "{bar} {value}/{total} episodes, {eta_formatted} left";
  const bar = new SingleBar({ format, stream: process.stderr, clearOnComplete: true, linewrap: true, etaBuffer: 100 });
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

export async function evalCommand(gameName: string, options: EvalOptions): Promise<void> {
  const game = findGame(gameName);
  const plan = planOf(game, options);
  checkOutputs(options);
  listenForStop();
  const { loss, ...played } = await playWithProgress(plan, options);
  if (loss instanceof ModelError && sampleOf(plan, played.ledger.rows()).clusters.length === 0) {
    // With no figures to show, a report would only stand in the way of the next try.
    if (options.json) printJson((await saveEvaluation(plan, played, { failures: options.failures })).evaluation);
    return fail(loss.message);
  }
  const { evaluation, saved, warnings, errors } = await saveEvaluation(plan, played, options);
  errors.forEach(reportError);
  warnings.forEach(warn);

  const failures = failureLines(evaluation);
  if (loss) failures.push(`error: ${printable(loss.message)} The results cover the episodes that were finished.`);
  if (failures.length > 0) process.exitCode = ExitStatus.Failure;
  if (options.json) printJson(evaluation);
  else printLines(evaluationLines(game.title, evaluation));
  for (const line of failures) console.error(line);
  if (saved.length > 0 && !options.json) printLines([printable(`Saved ${saved.join(" and ")}.`)]);
}
