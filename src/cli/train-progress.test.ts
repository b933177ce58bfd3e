import { afterEach, expect, it, vi } from "vitest";
import type { MetricsLine } from "../learn/run/record.js";
import { Progress } from "./train-progress.js";

afterEach(() => vi.restoreAllMocks());

it("shows a best score only once the first round's has been beaten", () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => undefined);
  let seconds = 0;
  const progress = new Progress("generation", { rounds: Infinity, seconds: Infinity }, () => seconds);
  for (const round of [1, 10]) {
    seconds += 10;
    const line = { round: round + 1, stage: "easy", steps: 100, score: 0.5 } as MetricsLine;
    progress.show(line, { best: { round, score: 0.25 } });
  }
  progress.stop();
  expect(printed.mock.calls.flat()).toEqual([
    "generation 2  easy  10 steps/s  score 0.500",
    "generation 11  easy  10 steps/s  score 0.500  best 0.250",
  ]);
});
