import { counted } from "../core/words.js";
import type { Lineup, Plan } from "./plan.js";
import { addUp, rate } from "./ratings.js";
import {
  type Difference,
  type EpisodeRow,
  EVALUATION_FORMAT,
  EVALUATION_VERSION,
  type Evaluation,
  type Gap,
  type PolicyResult,
  type RoundRobin,
  type TeamResult,
} from "./results.js";
import { type Entry, type Sample, sampleOf, type Trial } from "./sample.js";
import { type Cluster, estimate, holm, RESAMPLES, SIGNIFICANCE, signFlipTest, sum } from "./statistics.js";

/** Whose results these are: its score in an episode, or undefined if it had no part in it. */
type Subject = (entry: Entry) => number | undefined;

interface Comparison {
  readonly first: Subject;
  readonly second: Subject;
  /** What to say if the first is really ahead, and if it is really behind. */
  readonly words: readonly [string, string];
}

function lineupWhere(test: (lineup: Lineup) => boolean): Subject {
  return ({ lineup, row }) => (test(lineup) ? row.score : undefined);
}

function policySubject(policy: number): Subject {
  return ({ lineup, row }) => {
    if (lineup.opponent === policy) return 1 - row.score;
    return lineup.policy === policy && lineup.kind !== "replacement" ? row.score : undefined;
  };
}

function scoreIn(trial: Trial, subject: Subject): number {
  const scores = trial.map(subject).filter((score) => score !== undefined);
  return sum(scores) / scores.length;
}

function clustersOf({ clusters }: Sample, valueIn: (trial: Trial) => number): Cluster[] {
  return clusters.map((trials) => ({ sum: sum(trials.map(valueIn)), count: trials.length }));
}

function resultOf(sample: Sample, spec: string, subject: Subject): Omit<PolicyResult, "readsState"> {
  const entries = sample.clusters.flat(2).filter((entry) => subject(entry) !== undefined);
  const failed = entries.filter(({ row }) => row.failure && (row.kind !== "match" || row.failure.policy === spec));
  const scores = clustersOf(sample, (trial) => scoreIn(trial, subject));
  return { spec, episodes: entries.length, failed: failed.length, score: estimate(scores, [0, 1]) };
}

function gapsOf(sample: Sample, comparisons: readonly Comparison[]): Gap[] {
  const differences = comparisons.map(({ first, second }) =>
    clustersOf(sample, (trial) => scoreIn(trial, first) - scoreIn(trial, second)),
  );
  const leastChance = 2 ** (1 - sample.clusters.length);
  const doubt =
    leastChance * comparisons.length > SIGNIFICANCE ? `too few ${sample.unit}s to tell` : "the gap could be chance";
  return holm(differences.map(signFlipTest)).map((p, at) => {
    const interval = estimate(differences[at], [-1, 1]);
    const real = p <= SIGNIFICANCE;
    const verdict = real ? `the gap is real: ${comparisons[at].words[interval.mean > 0 ? 0 : 1]}` : doubt;
    return { ...interval, p, real, verdict };
  });
}

function differencesOf(sample: Sample, specs: readonly string[]): Difference[] {
  const pairs = specs.flatMap((_, first) => [...specs.keys()].slice(first + 1).map((second) => [first, second]));
  const comparisons = pairs.map(
    ([first, second]): Comparison => ({
      first: policySubject(first),
      second: policySubject(second),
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
): Omit<TeamResult, "readsState"> {
  const untouched = lineupWhere(({ kind }) => kind === "team");
  const cases = specs.flatMap((spec, policy) =>
    team.replace.map((replaced) => {
      const subject = lineupWhere((lineup) => lineup.policy === policy && lineup.replaced === replaced);
      return { spec, replaced, subject };
    }),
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

function roundRobinOf(sample: Sample, specs: readonly string[]): RoundRobin {
  const size = specs.length;
  const clusters = sample.clusters.map((trials) => {
    const points = new Float64Array(size * size);
    for (const { policy, opponent, score } of trials.flat().map(({ row }) => row)) {
      if (policy === null || opponent === undefined) continue;
      points[policy * size + opponent] += score;
      points[opponent * size + policy] += 1 - score;
    }
    return points;
  });
  const total = addUp(clusters, size);
  const table = specs.map((_, row) =>
    specs.map((_, column) => {
      const matches = total[row * size + column] + total[column * size + row];
      return matches === 0 ? null : total[row * size + column] / matches;
    }),
  );
  return { table, ratings: rate(clusters, size).map((rating, at) => ({ spec: specs[at], rating })) };
}

function methodOf({ unit, clusters: { length } }: Sample): string {
  return (
    `95% intervals from ${RESAMPLES} bootstrap resamples of ${counted(length, unit)}. ` +
    "Gaps are paired, and judged by a sign-flip test at 5% with Holm's correction."
  );
}

/** `rows` has a place for each task, which is empty if it did not finish. `stateReaders` holds specs. */
export function summarise(
  plan: Plan,
  rows: readonly (EpisodeRow | undefined)[],
  stateReaders: ReadonlySet<string>,
): Evaluation {
  const { game, policies, team, venues } = plan;
  const sample = sampleOf(plan, rows);
  const episodes = rows.filter((row) => row !== undefined);
  const { map: _, ...config } = venues[0].config;
  return {
    format: EVALUATION_FORMAT,
    version: EVALUATION_VERSION,
    game: game.name,
    rulesVersion: game.rulesVersion,
    config,
    maps: venues.map(({ map }) => map).filter((map) => map !== null),
    seeds: plan.seeds,
    planned: plan.tasks.length,
    interrupted: episodes.length < plan.tasks.length,
    method: methodOf(sample),
    policies: policies.map((spec, policy) => ({
      ...resultOf(sample, spec, policySubject(policy)),
      readsState: stateReaders.has(spec),
    })),
    differences: differencesOf(sample, policies),
    ...(team && { team: { ...teamOf(sample, policies, team), readsState: stateReaders.has(team.spec) } }),
    ...(plan.roundRobin && { roundRobin: roundRobinOf(sample, policies) }),
    episodes,
  };
}
