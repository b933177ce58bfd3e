// Validation against a pool of rivals.
import type { ConfigInput, GameConfig } from "../../core/game.js";
import { runAll, type WorkerPool } from "../../core/jobs.js";
import { mean } from "../../core/lists.js";
import { sidesOf } from "../../core/sides.js";
import { type Env, make } from "../../runtime/env.js";
import type { Experiment } from "../algorithm.js";
import { recent } from "../recent.js";
import { scenarioCount } from "../scenarios.js";
import { FIRST_VALIDATION_SEED, validationSeedGroups } from "../seeds.js";
import { type Contestant, meetingsOf, type Points, type Rival } from "./lineup.js";
import { playMatch } from "./match.js";
import type { StartPlayers } from "./players.js";
import { canPlay, type OpponentPool, totalOf } from "./pool.js";

/** There are many past selves, so each plays only one in this many of the validation seeds. */
const SELF_SEED_DIVISOR = 4;

/** Some episodes in which one rival has every other side. Its result is the points of each. */
export interface MatchJob {
  readonly candidate: Contestant;
  readonly rival: Rival;
  readonly seeds: readonly number[];
}

export interface Standoff {
  /** The mean of `exams`. */
  readonly score: number;
  /** The mean score against each opponent or, if there is none, against all past selves together. */
  readonly exams: readonly number[];
  /** By member of the pool. */
  readonly results: readonly Points[];
}

/** The seeds go through the configs in turn, and the candidate through the sides of each, from another side in each scenario. */
export function createMatchPlayer(
  experiment: Experiment,
  configs: readonly GameConfig[],
  start: StartPlayers,
): (job: MatchJob) => Promise<Points[]> {
  const { game } = experiment;
  const envs = recent<Env>();
  return async ({ candidate, rival, seeds }) => {
    const results: Points[] = [];
    for (const seed of seeds) {
      const number = seed - FIRST_VALIDATION_SEED;
      const config = number % configs.length;
      const env = envs(config, () => make(game, configs[config] as GameConfig & ConfigInput));
      const sides = sidesOf(game, configs[config]);
      const own = (Math.floor(number / configs.length) + (config % scenarioCount(experiment))) % sides.length;
      const lineup = sides.map((_, side) => (side === own ? null : rival));
      await playMatch(env, start, { seed, sides, lineup, learner: candidate, isWhole: true });
      const meetings = meetingsOf(env.simulation, sides, lineup);
      results.push({ own: meetings[0].own, theirs: mean(meetings.map(({ theirs }) => theirs)) });
    }
    return results;
  };
}

/** Every candidate plays every member in every scenario. Scores add up in seed order, whichever worker played them. */
export async function validateAgainst(
  experiment: Experiment,
  { members }: OpponentPool,
  seedCount: number,
  workers: WorkerPool<MatchJob, Points[]>,
  candidates: readonly Contestant[],
): Promise<Standoff[]> {
  const atLeast = (count: number): number => Math.max(Math.ceil(count), scenarioCount(experiment));
  const jobs = candidates.flatMap((candidate) =>
    members.flatMap((member, index) => {
      if (!canPlay(member)) return [];
      const rival = { name: member.name, policy: member.self?.policy, index, chance: 1 };
      const groups = member.self
        ? validationSeedGroups(atLeast(seedCount / SELF_SEED_DIVISOR), 2)
        : validationSeedGroups(atLeast(seedCount));
      return groups.map((seeds) => ({ candidate, rival, seeds }));
    }),
  );
  const played = await runAll(workers, jobs);
  return candidates.map((candidate) => {
    const episodes = members.map((_, index) =>
      played.filter((_, at) => jobs[at].candidate === candidate && jobs[at].rival.index === index).flat(),
    );
    const opponents = episodes.filter((_, at) => members[at].self === undefined);
    const exams = (opponents.length > 0 ? opponents : [episodes.flat()]).map((all) => mean(all.map(({ own }) => own)));
    return { score: mean(exams), exams, results: episodes.map(totalOf) };
  });
}
