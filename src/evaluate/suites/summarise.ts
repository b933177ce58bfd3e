import { groupBy } from "../../core/lists.js";
import { type BaselineScores, fromMillionths, type Suite, toMillionths, versionedName } from "../../core/suite.js";
import { counted } from "../../core/words.js";
import { type Contender, differencesOf, pairsIn } from "../comparison.js";
import type { Plan } from "../plan.js";
import type { Difference, EpisodeRow, Evaluation, PolicyResult } from "../results.js";
import { sampleOf } from "../sample.js";
import { evaluationOf, methodText } from "../summarise.js";
import { baselineResult, type ScoredBaseline, scoredBaselines } from "./baselines.js";
import { freeKeysOf } from "./plan.js";
import { blockMeans, type Scores, scoreOver, unitsOf } from "./scores.js";
import { SAME_SCORES } from "./words.js";

/** What some cases gave on the seeds that every policy finished. */
interface Outcomes {
  /** By policy, case and seed. */
  readonly rows: readonly (readonly (readonly EpisodeRow[])[])[];
  readonly baselines: readonly ScoredBaseline[];
}

function scoresOf(rows: Outcomes["rows"][number], read = (score: number): number => score): Scores {
  return rows.map((list) => list.map(({ score }) => read(score)));
}

function policiesIn({ rows }: Outcomes, specs: readonly string[]): Omit<PolicyResult, "readsState">[] {
  return rows.map((own, policy) => ({
    spec: specs[policy],
    episodes: own.flat().length,
    failed: own.flat().filter(({ failure }) => failure !== undefined).length,
    score: scoreOver(scoresOf(own)),
  }));
}

function gapsBetween(pairs: readonly (readonly [Contender, Contender])[]): Difference[] {
  return differencesOf(unitsOf(pairs[0]?.[0].totals ?? []), pairs).map((gap, at) => {
    const [first, { totals }] = pairs[at];
    const isSame = totals.length > 0 && totals.every((total, block) => total === first.totals[block]);
    return isSame ? { ...gap, verdict: SAME_SCORES } : gap;
  });
}

/** The policies' scores are rounded as the stored ones were, or the rounding could pass for a gap. */
function baselineGaps({ rows, baselines }: Outcomes, specs: readonly string[]): Difference[] {
  const pairs = rows.flatMap((own, policy) => {
    const first = {
      spec: specs[policy],
      totals: blockMeans(scoresOf(own, (score) => fromMillionths(toMillionths(score)))),
    };
    return baselines.map(
      ({ spec, scores }) => [first, { spec, title: `the baseline ${spec}`, totals: blockMeans(scores) }] as const,
    );
  });
  return gapsBetween(pairs);
}

function outcomesOf(
  plan: Plan,
  suite: Suite,
  rows: readonly (EpisodeRow | undefined)[],
  stored: BaselineScores,
): Outcomes {
  const finished = sampleOf(plan, rows)
    .clusters.flat(2)
    .map(({ row }) => row);
  const groups = groupBy(finished, (row) => `${row.policy} ${row.case}`);
  const own = plan.policies.map((_, policy) => suite.cases.map(({ name }) => groups.get(`${policy} ${name}`) ?? []));
  const seeds = own[0].map((list) => list.map(({ seed }) => seed));
  return { rows: own, baselines: scoredBaselines(suite, stored, seeds) };
}

function oneCase({ rows, baselines }: Outcomes, at: number): Outcomes {
  return {
    rows: rows.map((own) => [own[at]]),
    baselines: baselines.map((each) => ({ ...each, scores: [each.scores[at]] })),
  };
}

/** Like `summarise`. Each policy's score is the mean of its cases' scores. */
export async function summariseSuite(
  plan: Plan,
  suite: Suite,
  rows: readonly (EpisodeRow | undefined)[],
  stateReaders: ReadonlySet<string>,
): Promise<Evaluation> {
  const { game, policies: specs } = plan;
  const whole = outcomesOf(plan, suite, rows, (await suite.baselines?.load()) ?? {});
  const contenders = whole.rows.map((own, policy) => ({ spec: specs[policy], totals: blockMeans(scoresOf(own)) }));
  const cases = suite.cases.map((each, at) => {
    const part = oneCase(whole, at);
    const baselines = part.baselines.map(({ spec, scores }) => ({ spec, score: scoreOver(scores) }));
    return { ...each, policies: policiesIn(part, specs), baselines, differences: baselineGaps(part, specs) };
  });
  const weights = cases.length > 1 ? "Each case weighs the same. " : "";
  const evaluation = evaluationOf(plan, rows, {
    method: weights + methodText(counted(whole.rows[0].flat().length, "seed")),
    policies: policiesIn(whole, specs).map((result) => ({ ...result, readsState: stateReaders.has(result.spec) })),
    differences: gapsBetween(pairsIn(contenders)),
    suite: {
      name: versionedName(suite),
      citable: rows.every((row) => row !== undefined),
      baselines: whole.baselines.map((baseline) => baselineResult(game, baseline)),
      differences: baselineGaps(whole, specs),
      cases,
    },
  });
  return { ...evaluation, config: freeKeysOf(evaluation.config) };
}
