import { isPlainObject } from "../../core/config.js";
import { mean } from "../../core/lists.js";
import { valueText } from "../../core/reference.js";
import { type TrainedPolicy, trainedPolicy } from "../../networks/trained-policy.js";
import { type Env, make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import type { PolicyChoice } from "../../runtime/policy-spec.js";
import type { Course, Crew, Hand } from "../algorithm.js";
import { examsOf } from "../curriculum.js";
import { FIRST_VALIDATION_SEED } from "../seeds.js";
import type { Validation } from "./record.js";

/** Enough that the threads end together, and few enough that copying the network to them costs little. */
const PAPERS_AN_EXAM = 16;

/** A built-in policy's name, or a network with a name that no other network of the run has. */
export interface Entrant {
  readonly name: string;
  readonly policy?: TrainedPolicy;
}

/** Some episodes of one exam. Its result is the score of each. */
export interface Paper {
  readonly entrant: Entrant;
  readonly exam: number;
  readonly seeds: readonly number[];
}

function settingsIn(keys: unknown, path: readonly string[] = []): string[] {
  if (keys === null) return [];
  if (!isPlainObject(keys)) return [`${path.join(".")}=${valueText(keys)}`];
  return Object.entries(keys).flatMap(([key, inner]) => settingsIn(inner, [...path, key]));
}

export function examNames({ game, config }: Course): string[] {
  return (game.training?.exams?.(config) ?? [{}]).map((keys) => settingsIn(keys).join(" ") || "the run's config");
}

export function createExaminer(course: Course): Hand<Paper, number[]> {
  const { game } = course;
  const configs = examsOf(course);
  const envs: Env[] = [];
  // Papers come entrant by entrant, so keeping the last one compiles each network once.
  let last: { readonly name: string; readonly policy: PolicyChoice } | undefined;
  return async ({ entrant: { name, policy }, exam, seeds }) => {
    if (last?.name !== name) last = { name, policy: policy ? trainedPolicy(game, name, "A candidate.", policy) : name };
    envs[exam] ??= make(game, configs[exam]);
    const scores: number[] = [];
    for (const seed of seeds) scores.push((await new Episode(envs[exam], { policy: last.policy, seed }).play()).score);
    return scores;
  };
}

function seedGroups(count: number): number[][] {
  const seeds = Array.from({ length: count }, (_, at) => FIRST_VALIDATION_SEED + at);
  const size = Math.ceil(count / PAPERS_AN_EXAM);
  return Array.from({ length: Math.ceil(count / size) }, (_, at) => seeds.slice(at * size, (at + 1) * size));
}

/** Every entrant sits every exam on the same seeds. Scores add up in seed order, whichever hand played them. */
export async function validate(
  course: Course,
  seedCount: number,
  crew: Crew<Paper, number[]>,
  entrants: readonly Entrant[],
): Promise<Validation[]> {
  const exams = [...examsOf(course).keys()];
  const groups = seedGroups(seedCount);
  const papers = entrants.flatMap((entrant) =>
    exams.flatMap((exam) => groups.map((seeds) => ({ entrant, exam, seeds }))),
  );
  const marks: number[][] = [];
  let next = 0;
  async function work(hand: number): Promise<void> {
    while (next < papers.length) {
      const at = next++;
      marks[at] = await crew.run(hand, papers[at]);
    }
  }
  await Promise.all(Array.from({ length: crew.size }, (_, hand) => work(hand)));
  return entrants.map((entrant) => {
    const means = exams.map((exam) =>
      mean(marks.filter((_, at) => papers[at].entrant === entrant && papers[at].exam === exam).flat()),
    );
    return { score: mean(means), exams: means };
  });
}
