import { describe, expect, it } from "vitest";
import { mean, sum } from "../../core/lists.js";
import { suiteSeeds, toMillionths } from "../../core/suite.js";
import { cogsguard } from "../../games/cogsguard/index.js";
import { episodesCsv } from "../csv.js";
import { reportHtml } from "../report/index.js";
import { planSuite } from "./plan.js";
import { blockMeans, scoreOver } from "./scores.js";
import { summariseSuite } from "./summarise.js";

const CASES = [
  { name: "many", about: "", config: { agents: 2 }, seeds: suiteSeeds(0, 20) },
  { name: "few", about: "", config: { agents: 3 }, seeds: suiteSeeds(1, 10), others: { spec: "smart", count: 2 } },
];
/** Each is a little over its stored value, which a sign-flip test would take for a gap. */
const scoreOf = (seed) => (seed < CASES[1].seeds[0] ? 0.2 : 0.6) + (seed % 2) / 10 + 3e-7;
const STORED = {
  marshal: Object.fromEntries(CASES.map(({ name, seeds }) => [name, seeds.map(scoreOf).map(toMillionths)])),
};
const SUITE = {
  name: "trial",
  version: 3,
  cases: CASES,
  baselines: { policies: [{ spec: "marshal", about: "Scripted" }], load: async () => STORED },
};
const plan = planSuite({ game: cogsguard, suite: SUITE, policies: ["twin", "<b>"], config: { observation: "tokens" } });

/** The second policy is always a tenth ahead. */
function summary(finished = plan.tasks.length) {
  const rows = plan.tasks.map(({ scenario, seed, lineup: { kind, policy, specs } }, at) => {
    const score = scoreOf(seed) + policy / 10;
    const row = { kind, policy, spec: specs[0], case: CASES[scenario].name, map: null, seed, score };
    return at < finished ? row : undefined;
  });
  return summariseSuite(plan, SUITE, rows, new Set());
}

describe("a suite's result", () => {
  it("comes from each case's own config and other players", () => {
    expect(plan.scenarios[1].config).toEqual({ agents: 3, observation: "tokens" });
    const { lineup } = plan.tasks.find(({ scenario }) => scenario === 1);
    expect(lineup).toMatchObject({ specs: ["twin", "smart"], seats: [0, 1, 1] });
  });

  it("weighs cases alike, and pairs each policy with the stored scores", async () => {
    const { policies, differences, suite, config } = await summary();
    expect(policies[0].score.mean).toBeCloseTo((0.25 + 0.65) / 2, 5);
    expect(suite.cases.map((each) => each.policies[0].episodes)).toEqual([20, 10]);
    expect(suite.cases[1].baselines[0].score.mean).toBeCloseTo(0.65, 5);
    expect(differences).toMatchObject([{ verdict: "the gap is real: <b> is better" }]);
    expect(suite.differences).toMatchObject([
      { first: "twin", second: "marshal", mean: 0, real: false, verdict: "the scores are the same" },
      { first: "<b>", mean: expect.closeTo(0.1, 5), real: true },
    ]);
    expect(config).toEqual({ observation: "tokens" });
  });

  it("gives a sentence to cite, in which a policy's name stays text", async () => {
    const page = reportHtml(await summary(), []);
    expect(page).toMatch(/twin scores 0\.450 \(95% interval .*CogsGuard suite trial-v3\./);
    expect(page).not.toContain("<b> scores");
  });

  it.each([0, 1, 3, 11, 59])(
    "cannot be cited after %i episodes, and holds the baselines to those seeds",
    async (count) => {
      const evaluation = await summary(count);
      const { suite, policies } = evaluation;
      expect(suite.citable).toBe(false);
      expect(policies.map(({ episodes }) => episodes)).toEqual([count >> 1, count >> 1]);
      expect(suite.baselines[0].score.mean).toBeCloseTo(policies[0].score.mean, 5);
      expect(episodesCsv(evaluation).split("trial-v3 (incomplete)")).toHaveLength(count + 1);
      const page = reportHtml(evaluation, []);
      expect(page).toContain("do not cite");
      expect(page).not.toMatch(/twin scores|NaN/);
    },
  );
});

/** Every sorted list of block means, with its exact chance, for cases of wins and losses with one or two seeds a block. */
function drawnFrom(chances, seedCounts, blocks) {
  let outcomes = new Map([["", { chance: 1, values: [] }]]);
  for (const [at, win] of chances.entries()) {
    const block =
      seedCounts[at] === blocks
        ? [
            [0, 1 - win],
            [1, win],
          ]
        : [
            [0, (1 - win) ** 2],
            [0.5, 2 * win * (1 - win)],
            [1, win ** 2],
          ];
    for (let count = 0; count < blocks; count++) {
      const next = new Map();
      for (const outcome of outcomes.values()) {
        for (const [value, chance] of block) {
          const values = [...outcome.values, value].sort();
          next.set(`${values}`, { values, chance: (next.get(`${values}`)?.chance ?? 0) + outcome.chance * chance });
        }
      }
      outcomes = next;
    }
  }
  return [...outcomes.values()];
}

it("a case with twice the seeds gives blocks of two", () => {
  expect(blockMeans([[1, 0, 1, 1], [], [0, 1]])).toEqual([0.5, 1, 0, 1]);
});

it.each([[[0.5, 0.5, 0.5]], [[0.97, 0.9, 1]], [[0.05, 0.5, 0.95]]])(
  "the interval holds the mean of cases won with chances %j",
  (chances) => {
    const held = drawnFrom(chances, [16, 8, 8], 8).filter(({ values }) => {
      const { low, high } = scoreOver([values]);
      return low <= mean(chances) && mean(chances) <= high;
    });
    expect(sum(held.map(({ chance }) => chance))).toBeGreaterThanOrEqual(0.95);
  },
);
