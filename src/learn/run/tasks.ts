import type { Algorithm, Course, Crew, Hand } from "../algorithm.js";
import { createExaminer, type Paper } from "./exams.js";

/** What the hands of a run do: the algorithm's jobs, and the exams between them. */
export type Task = { readonly job: unknown } | { readonly paper: Paper };

/** A hand that does its tasks one at a time, in the order in which they come. */
export function createRunHand(algorithm: Algorithm, course: Course, settings: unknown): Hand<Task, unknown> {
  const learner = algorithm.createHand(course, settings);
  const examiner = createExaminer(course);
  let idle: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = idle.then(() => ("paper" in task ? examiner(task.paper) : learner(task.job)));
    idle = result.catch(() => undefined);
    return result;
  };
}

export function learners(crew: Crew<Task, unknown>): Crew<unknown, unknown> {
  return { size: crew.size, run: (hand, job) => crew.run(hand, { job }) };
}

export function examiners(crew: Crew<Task, unknown>): Crew<Paper, number[]> {
  return { size: crew.size, run: (hand, paper) => crew.run(hand, { paper }) as Promise<number[]> };
}
