import { mean, sum } from "../core/lists.js";
import { counted } from "../core/words.js";
import { mergedUsage } from "../runtime/usage.js";
import type { Lineup, Plan } from "./plan.js";
import {
  type Difference,
  type EpisodeRow,
  EVALUATION_FORMAT,
  EVALUATION_VERSION,
  type Evaluation,
  type Gap,
  type Interval,
  type PolicyResult,
  type PolicyTotals,
  type RoundRobin,
  type TeamResult,
} from "./results.js";
import { type Sample, sampleOf, type Trial } from "./sample.js";
import { intervalOf, type Range } from "./statistics/interval.js";
import { type Points, rate } from "./statistics/ratings.js";
import { holm, SIGNIFICANCE, signFlipTest } from "./statistics/significance.js";

/** The results of one policy, or of one lineup in another team. */
interface Results {
  episodes: number;
  failed: number;
  /** Its score on each of the sample's clusters: the total, over their trials, of its mean in a trial. */
  readonly totals: number[];
}

/** A policy's index, or a lineup that plays in another team. */
type Subject = number | string;

interface Comparison {
  readonly first: Results;
  readonly second: Results;
  /** What to say if the first is really ahead, and if it is really behind. */
  readonly words: readonly [string, string];
}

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

/** One cluster says nothing of how clusters differ, so it gives the whole range. */
function estimate({ clusters }: Sample, totals: readonly number[], range: Range): Interval {
  const trials = sum(clusters.map(({ length }) => length));
  const centre = trials === 0 ? 0 : sum(totals) / trials;
  if (clusters.length < 2) return { mean: centre, low: range[0], high: range[1] };
  const { low, high } = intervalOf(
    totals.map((total, at) => total / clusters[at].length),
    range,
  );
  // Clusters differ in size after an interruption, and their mean is then not quite that of the episodes.
  return { mean: centre, low: Math.min(low, centre), high: Math.max(high, centre) };
}

function resultOf(
  sample: Sample,
  spec: string,
  { episodes, failed, totals }: Results,
): Omit<PolicyResult, "readsState"> {
  return { spec, episodes, failed, score: estimate(sample, totals, [0, 1]) };
}

function gapsOf(sample: Sample, comparisons: readonly Comparison[]): Gap[] {
  const differences = comparisons.map(({ first, second }) =>
    first.totals.map((total, at) => total - second.totals[at]),
  );
  const leastChance = 2 ** (1 - sample.clusters.length);
  const doubt =
    leastChance * comparisons.length > SIGNIFICANCE ? `too few ${sample.unit}s to tell` : "the gap could be chance";
  return holm(differences.map(signFlipTest)).map((p, at) => {
    const interval = estimate(sample, differences[at], [-1, 1]);
    const real = p <= SIGNIFICANCE;
    const verdict = real ? `the gap is real: ${comparisons[at].words[interval.mean > 0 ? 0 : 1]}` : doubt;
    return { ...interval, p, real, verdict };
  });
}

function differencesOf(sample: Sample, specs: readonly string[], find: (subject: Subject) => Results): Difference[] {
  const pairs = specs.flatMap((_, first) => [...specs.keys()].slice(first + 1).map((second) => [first, second]));
  const comparisons = pairs.map(
    ([first, second]): Comparison => ({
      first: find(first),
      second: find(second),
      words: [`${specs[first]} is better`, `${specs[second]} is better`],
    }),
  );
  return gapsOf(sample, comparisons).map((gap, at) => ({
    first: specs[pairs[at][0]],
    second: specs[pairs[at][1]],
    ...gap,
  }));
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

function methodOf({ unit, clusters: { length } }: Sample): string {
  return (
    `95% intervals by Gaffke's bound (Clopper and Pearson's for wins and losses), from ${counted(length, unit)}. ` +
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

/** `rows` has a place for each task, which is empty if it did not finish. `stateReaders` holds specs. */
export function summarise(
  plan: Plan,
  rows: readonly (EpisodeRow | undefined)[],
  stateReaders: ReadonlySet<string>,
): Evaluation {
  const { game, policies, team, scenarios } = plan;
  const sample = sampleOf(plan, rows);
  const find = resultsOf(sample);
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
    method: methodOf(sample),
    policies: policies.map((spec, policy) => ({
      ...resultOf(sample, spec, find(policy)),
      readsState: stateReaders.has(spec),
    })),
    differences: differencesOf(sample, policies, find),
    ...(team && { team: { ...teamOf(sample, policies, team, find), readsState: stateReaders.has(team.spec) } }),
    ...(plan.roundRobin && { roundRobin: roundRobinOf(sample, policies) }),
    ...(usage.length > 0 && { usage }),
    episodes,
  };
}
