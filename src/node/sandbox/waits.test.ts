import { expect, it } from "vitest";
import { type Times, Waits } from "./waits.js";

function after(...steps: [extraSeconds: number, times: Omit<Times, "clock">][]): Waits {
  const waits = new Waits();
  for (const [extraSeconds, times] of steps) {
    waits.begin(extraSeconds);
    waits.add("clock", 10);
    for (const kind of ["idle", "cpu", "queued"] as const) waits.add(kind, times[kind]);
  }
  return waits;
}

it.each([
  ["asleep", { idle: 10, cpu: 0, queued: 0 }, 10],
  ["on a busy machine", { idle: 10, cpu: 1, queued: 9 }, 1],
  ["whose threads queue behind each other", { idle: 10, cpu: 20, queued: 60 }, 10],
  ["that keeps the league busy", { idle: 0, cpu: 0, queued: 0 }, 0.5],
  ["that gives way to everything", { idle: 10, cpu: 0, queued: 10 }, 0.5],
])("counts the wait for an entrant %s", (_, times, seconds) => {
  expect(after([0, times], [0, times])).toMatchObject({ stepSeconds: seconds, episodeSeconds: 2 * seconds });
});

it("forgives each start its own time, and lends none of it to a later step", () => {
  const waits = after(
    [60, { idle: 1, cpu: 1, queued: 30 }],
    [10, { idle: 12, cpu: 24, queued: 0 }],
    [0, { idle: 3, cpu: 0, queued: 0 }],
  );
  expect(waits).toMatchObject({ episodeSeconds: 5, startingCpuSeconds: 11 });
});
