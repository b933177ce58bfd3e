import type { Algorithm, Course, Crew } from "../algorithm.js";

/** A crew without threads. It copies jobs and results, as threads would. */
export function localCrew<Settings, Job, Result>(
  algorithm: Pick<Algorithm<Settings, unknown, Job, Result>, "createHand">,
  course: Course,
  settings: Settings,
  size = 1,
): Crew<Job, Result> {
  const hands = Array.from({ length: size }, () => algorithm.createHand(course, settings));
  const queues: Promise<unknown>[] = hands.map(() => Promise.resolve());
  return {
    size,
    run(hand, job) {
      const copy = structuredClone(job);
      const result = queues[hand].then(async () => structuredClone(await hands[hand](copy)));
      queues[hand] = result;
      return result;
    },
  };
}
