import { describe, expect, it } from "vitest";
import { ATTEMPTS, type Verdict } from "../../core/drills.js";
import { DRILLS } from "../../games/empire/suites/drills.js";
import { findGame } from "../../games/registry.js";
import { runEpisode } from "../../runtime/episode.js";
import type { DrillsResult, EpisodeRow } from "../results.js";
import { planDrills } from "./drill-plan.js";
import { summariseDrills } from "./drill-results.js";
import { headline, lessons } from "./drill-words.js";

const game = findGame("empire");
const { replay } = await runEpisode({ game, config: { maxSteps: 1 }, policy: "noop", seed: 0, record: true });

const VERDICTS: Record<string, Verdict> = {
  p: { passed: true, happened: "settled" },
  f: { passed: false, happened: "stood still" },
  w: { passed: false, wonOtherwise: true, happened: "won a war" },
};

/** A letter an attempt: passed, failed, won otherwise, or stopped with an error. Any further ones are unplayed. */
function resultOf(letters: string): DrillsResult {
  const verdicts = [...letters].flatMap((letter) => VERDICTS[letter] ?? []);
  const referee = () => ({ verdict: () => verdicts.shift() as Verdict });
  const suite = { ...DRILLS, drills: [{ ...DRILLS.drills[0], referee }] };
  const plan = planDrills({ game, suite, policies: ["mine"] });
  const failure = { kind: "error", policy: "mine", step: 7, message: "No." } as const;
  const row = { kind: "solo", policy: 0, spec: "mine", lineup: "mine", map: null, case: "settle" } as const;
  const rows = Array.from({ length: ATTEMPTS }, (_, seed): EpisodeRow | undefined =>
    letters[seed]
      ? { ...row, seed, score: 0, steps: 1, hash: null, ...(letters[seed] === "e" && { failure }) }
      : undefined,
  );
  const records = { rows, stateReaders: new Set<string>(), replayOf: () => replay, save: () => "kept.json" };
  return summariseDrills(plan, suite, records).evaluation.drills as DrillsResult;
}

describe("a drill's verdict", () => {
  it.each([
    ["pppppp", "pass", undefined, undefined],
    ["ffpppppp", "pass", undefined, undefined],
    ["ffppp", "unfinished", undefined, undefined],
    ["www", "unfinished", undefined, undefined],
    ["wefff", "fail", "It cannot yet settle", "It stood still."],
    ["ffeppppp", "fail", "It breaks down in settle", "In settle it stopped with an error at tick 7."],
    ["ffwppppp", "unclear", "It has not shown whether it can settle", "It won a war."],
  ])("after the attempts %s is %s", (letters, verdict, title, happened) => {
    const result = resultOf(letters);
    const [lesson] = lessons(result, 0);
    expect(result.results[0].policies[0].verdict).toBe(verdict);
    expect(lesson?.title).toBe(title);
    if (happened) expect(lesson.lines.flat()).toContain(happened);
  });

  it("does not call a win by other means a failure", () => {
    expect(headline(resultOf("wwwwwwww"), 0)).toBe(
      "mine passes 0 of 1 drill. In settle it wins the game by other means.",
    );
  });
});
