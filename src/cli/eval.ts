import { layeredConfig } from "../core/config-layers.js";
import { InputError, quote, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { counted } from "../core/words.js";
import { type EvaluationRequest, makePlan, type Plan } from "../evaluate/plan.js";
import { sampleOf } from "../evaluate/sample.js";
import { parseSeeds } from "../evaluate/seeds.js";
import { planNamedSuite } from "../evaluate/suites/request.js";
import { findGame } from "../games/registry.js";
import { saveEvaluation } from "../node/files/evaluation-files.js";
import { ModelError } from "../node/llm/model-error.js";
import { specsOfTeam } from "../node/policies/policy-loader.js";
import { readScenarios } from "./config-options.js";
import { checkOutputs, type EvalOptions, playWithProgress } from "./eval-play.js";
import { evaluationLines, failureLines } from "./eval-text.js";
import { ExitStatus, fail, printable, printJson, printLines, reportError, warn } from "./output.js";
import { listenForStop } from "./stopping.js";
import { warnOfUnusedKeys } from "./unused-keys.js";

const DEFAULT_SEEDS = "0..99";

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

function suitePlanOf(game: Game, name: string, options: EvalOptions): Plan {
  const { seeds, map, team, replace, roundRobin, policy: policies = [game.defaultPolicy] } = options;
  const fixed = Object.entries({ seeds, map, team, replace, "round-robin": roundRobin });
  const beside = fixed.flatMap(([option, value]) => (value === undefined ? [] : [option]));
  const config = layeredConfig(game, readScenarios({ ...options, map: undefined })[0].layers);
  return planNamedSuite({ game, name, beside, policies, config }, specsOfTeam);
}

/** The default policy may take minutes over a suite, only to give scores that are published. */
function warnOfDefaultPolicy({ suite, policies: [spec], tasks }: Plan): void {
  if (!suite?.baselines?.policies.some((baseline) => baseline.spec === spec)) return;
  warn(
    `No --policy is given, so the baseline ${spec} plays its ${counted(tasks.length, "episode")} again, which may take minutes. Give your own, or a quick one such as random, to see the published scores beside it.`,
  );
}

export async function evalCommand(gameName: string, options: EvalOptions): Promise<void> {
  const game = findGame(gameName);
  const plan = options.suite === undefined ? planOf(game, options) : suitePlanOf(game, options.suite, options);
  checkOutputs(options);
  if (options.policy === undefined) warnOfDefaultPolicy(plan);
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
  else printLines(evaluationLines(plan.game.title, evaluation));
  for (const line of failures) console.error(line);
  if (saved.length > 0 && !options.json) printLines([printable(`Saved ${saved.join(" and ")}.`)]);
}
