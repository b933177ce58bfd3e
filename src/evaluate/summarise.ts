import { mean, sum } from "../core/lists.js";
import { counted } from "../core/words.js";
import { mergedUsage } from "../runtime/usage.js";
import { differencesOf, estimate, gapsOf, pairsIn } from "./comparison.js";
import type { Lineup, Plan } from "./plan.js";
import {
  type EpisodeRow,
  EVALUATION_FORMAT,
  EVALUATION_VERSION,
  type Evaluation,
  type PolicyResult,
  type PolicyTotals,
  type RoundRobin,
  type TeamResult,
} from "./results.js";
import { type Sample, sampleOf, type Trial } from "./sample.js";
import { type Points, rate } from "./statistics/ratings.js";

/** The results of one policy, or of one lineup in another team. */
interface Results {
  episodes: number;
  failed: number;
  /** Its score on each of the sample's clusters: the total, over their trials, of its mean in a trial. */
  readonly totals: number[];
}

/** A policy's index, or a lineup that plays in another team. */
type Subject = number | string;

const UNTOUCHED_TEAM: Subject = "team";
const inTeam = (policy: number, replaced: number): Subject => `${replaced} of ${policy}`;

function subjectOf({ policy, replaced }: Lineup): Subject {
  if (policy === null) return UNTOUCHED_TEAM;
  return replaced === undefined ? policy : inTeam(policy, replaced);
}

/** Sorts the episodes by whose they are, in one pass, since there may be hundreds of comparisons. */
function resultsOf({ clusters }: Sample): (subject: Subject) => Results {
  const all = new Map<Subject, Results>();
  function find(subject: Subject): Results {
    const results = all.get(subject) ?? { episodes: 0, failed: 0, totals: clusters.map(() => 0) };
    all.set(subject, results);
    return results;
  }
  function addTrial(trial: Trial, cluster: number): void {
    const scores = new Map<Results, number[]>();
    function add(subject: Subject, score: number, failed: boolean): void {
      const results = find(subject);
      results.episodes++;
      results.failed += Number(failed);
      if (!scores.has(results)) scores.set(results, []);
      scores.get(results)?.push(score);
    }
    for (const { lineup, row } of trial) {
      const { score, opponent, opponentScore = 0, failure } = row;
      // Where anyone fails, those who do not score 1.
      add(subjectOf(lineup), score, failure !== undefined && score === 0);
      if (opponent !== undefined) add(opponent, opponentScore, failure !== undefined && opponentScore === 0);
    }
    for (const [results, list] of scores) results.totals[cluster] += mean(list);
  }
  for (const [cluster, trials] of clusters.entries()) for (const trial of trials) addTrial(trial, cluster);
  return find;
}

function resultOf(
  sample: Sample,
  spec: string,
  { episodes, failed, totals }: Results,
): Omit<PolicyResult, "readsState"> {
  return { spec, episodes, failed, score: estimate(sample, totals, [0, 1]) };
}

function teamOf(
  sample: Sample,
  specs: readonly string[],
  team: NonNullable<Plan["team"]>,
  find: (subject: Subject) => Results,
): Omit<TeamResult, "readsState"> {
  const untouched = find(UNTOUCHED_TEAM);
  const cases = specs.flatMap((spec, policy) =>
    team.replace.map((replaced) => ({ spec, replaced, subject: find(inTeam(policy, replaced)) })),
  );
  const values = gapsOf(
    sample,
    cases.map(({ subject }) => ({ first: subject, second: untouched, words: ["it helps", "it harms"] })),
  );
  const replacements = cases.map(({ spec, replaced, subject }, at) => {
    const { failed, score } = resultOf(sample, spec, subject);
    return { spec, replaced, failed, score, value: values[at] };
  });
  return { ...resultOf(sample, team.spec, untouched), replacements };
}

function matchesAPair(trials: readonly Trial[], size: number): number {
  const matches = sum(trials.map((trial) => trial.filter(({ row }) => row.kind === "match").length));
  return matches / ((size * (size - 1)) / 2);
}

/** Each policy's mean score against each other one, over some trials. */
function pointsOf(trials: readonly Trial[], size: number): Points {
  const points = Array.from({ length: size }, () => Array<number>(size).fill(0));
  for (const { policy, opponent, score, opponentScore = 0 } of trials.flat().map(({ row }) => row)) {
    if (policy === null || opponent === undefined) continue;
    points[policy][opponent] += score;
    points[opponent][policy] += opponentScore;
  }
  const matches = matchesAPair(trials, size);
  return points.map((row) => row.map((total) => total / matches));
}

function roundRobinOf({ clusters }: Sample, specs: readonly string[]): RoundRobin {
  const size = specs.length;
  const trials = clusters.flat();
  const matches = matchesAPair(trials, size);
  const table = pointsOf(trials, size).map((scores, row) =>
    scores.map((score, column) => (row === column || matches === 0 ? null : score)),
  );
  const ratings = rate(
    clusters.map((each) => pointsOf(each, size)),
    size,
    matches,
  );
  return { table, ratings: ratings.map((rating, at) => ({ spec: specs[at], rating })) };
}

/** `basis` is such as "100 seeds". */
export function methodText(basis: string): string {
  return (
    `95% intervals by Gaffke's bound (Clopper and Pearson's for wins and losses), from ${basis}. ` +
    "Gaps are paired, and judged by a sign-flip test at 5% with Holm's correction."
  );
}

function totalsOf(episodes: readonly EpisodeRow[]): PolicyTotals[] {
  const lists = episodes.map(({ usage = [], opponentUsage = [] }) => [...usage, ...opponentUsage]);
  return mergedUsage(lists.flat()).map(({ policy, ...totals }) => ({
    policy,
    episodes: lists.filter((list) => list.some((each) => each.policy === policy)).length,
    ...totals,
  }));
}

type Figures = Pick<Evaluation, "method" | "policies" | "differences" | "team" | "roundRobin" | "suite">;

/** Puts what was asked for and what was played around the statistics. */
export function evaluationOf(plan: Plan, rows: readonly (EpisodeRow | undefined)[], figures: Figures): Evaluation {
  const { game, scenarios } = plan;
  const episodes = rows.filter((row) => row !== undefined);
  const usage = totalsOf(episodes);
  const { map: _, ...config } = scenarios[0].config;
  return {
    format: EVALUATION_FORMAT,
    version: EVALUATION_VERSION,
    game: game.name,
    rulesVersion: game.rulesVersion,
    config,
    maps: scenarios.map(({ map }) => map).filter((map) => map !== null),
    seeds: plan.seeds,
    planned: plan.tasks.length,
    interrupted: episodes.length < plan.tasks.length,
    ...figures,
    ...(usage.length > 0 && { usage }),
    episodes,
  };
}

/** `rows` has a place for each task, which is empty if it did not finish. `stateReaders` holds specs. */
export function summarise(
  plan: Plan,
  rows: readonly (EpisodeRow | undefined)[],
  stateReaders: ReadonlySet<string>,
): Evaluation {
  const { policies, team } = plan;
  const sample = sampleOf(plan, rows);
  const find = resultsOf(sample);
  return evaluationOf(plan, rows, {
    method: methodText(counted(sample.clusters.length, sample.unit)),
    policies: policies.map((spec, policy) => ({
      ...resultOf(sample, spec, find(policy)),
      readsState: stateReaders.has(spec),
    })),
    differences: differencesOf(sample, pairsIn(policies.map((spec, policy) => ({ spec, ...find(policy) })))),
    ...(team && { team: { ...teamOf(sample, policies, team, find), readsState: stateReaders.has(team.spec) } }),
    ...(plan.roundRobin && { roundRobin: roundRobinOf(sample, policies) }),
  });
}
