import { afterEach, expect, test, vi } from "vitest";
import { oneAtATime } from "../../core/jobs.js";
import { Cpu } from "../../games/empire/policies/cpu.js";
import { findGame } from "../../games/registry.js";
import { resolvePolicy } from "../../runtime/policy-spec.js";
import { findAlgorithm } from "../algorithms.js";
import { trainingReport } from "../report/index.js";
import { standingsIn } from "./checkpoint.js";
import { decodeCheckpoint, encodeCheckpoint } from "./formats.js";
import { createRunWorker } from "./jobs.js";
import { experimentOf, resolveTuning } from "./plan.js";
import { Run } from "./run.js";

const empire = findGame("empire");
const COMMON = { validationSeeds: 4, validateEvery: 1, pastSelves: 2 };
const TINY = { ppo: { samples: 60, hidden: [8], shards: 2 }, neat: { population: 4, elites: 1, heats: 1 } };
const SIZES = [{ size: "small" }, { size: "medium" }, { size: "large" }];

afterEach(() => vi.restoreAllMocks());

function planOf(algorithm, { tune = {}, config = {}, ...keys }) {
  const tuning = resolveTuning(empire, findAlgorithm(algorithm), [COMMON, TINY[algorithm], tune]);
  const resolved = empire.resolveConfig({ maxSteps: 20, ...config });
  return { game: "empire", algorithm, seed: 0, imitate: null, ...keys, ...tuning, config: resolved };
}

/** `policies` stand in for specs. */
function startRun(plan, { size = 1, checkpoint = undefined, policies = {} } = {}) {
  const lineupOf = (spec = plan.imitate, count = 1) => Array(count).fill(policies[spec] ?? resolvePolicy(empire, spec));
  const workers = Array.from({ length: size }, () => {
    const work = createRunWorker(plan, { lineupOf });
    return oneAtATime(async (job) => structuredClone(await work(job)));
  });
  const pool = { size, run: (worker, job) => workers[worker](structuredClone(job)) };
  return new Run(plan, findAlgorithm(plan.algorithm), experimentOf(plan), pool, checkpoint);
}

async function advance(run, rounds) {
  const lines = [];
  while (lines.length < rounds) lines.push({ ...(await run.advance()), round: run.standing.round });
  return lines;
}

const textOf = (run) => new TextDecoder().decode(encodeCheckpoint(run.checkpoint()));

test.each([
  ["ppo", { selfPlay: true, config: { size: "large" }, tune: { control: "skills", variants: SIZES } }],
  ["ppo", { selfPlay: true, opponents: ["hard"], imitate: "easy", tune: { imitation: 3 } }],
  ["neat", { selfPlay: true, opponents: ["easy", "random"], config: { size: "medium" } }],
])("%s against rivals: four rounds equal two and two, at another worker count (%#)", async (algorithm, keys) => {
  const plan = planOf(algorithm, keys);
  const [whole, half] = [startRun(plan), startRun(plan, { size: 2 })];
  const lines = await advance(whole, 4);
  await advance(half, 2);
  const resumed = startRun(plan, { size: 3, checkpoint: decodeCheckpoint(encodeCheckpoint(half.checkpoint())) });
  expect(await advance(resumed, 2)).toEqual(lines.slice(2));
  expect(textOf(resumed) === textOf(whole)).toBe(true);
  expect(whole.standing.pool.members.filter(({ self }) => self?.policy)).toHaveLength(2);
});

test.each(["ppo", "neat"])("%s in self-play never meets a CPU, as it does otherwise", async (algorithm) => {
  const decide = vi.spyOn(Cpu.prototype, "decide");
  const run = startRun(planOf(algorithm, { selfPlay: true }));
  await advance(run, 2);
  expect([decide.mock.calls.length, run.missingBaselines]).toEqual([0, []]);
  await advance(startRun(planOf(algorithm, {})), 1);
  expect(decide).toHaveBeenCalled();
});

test("an opponent takes every seat of every size, and sees each tick beside a learner that reads nothing", async () => {
  const seats = new Set();
  const views = new Set();
  const witness = {
    name: "witness",
    about: "",
    create({ config, agents }) {
      seats.add(`${config.size} ${agents}`);
      return {
        act([observation]) {
          if (config.size === "small" && agents[0] === 0) views.add(observation.join());
          return [0];
        },
      };
    },
  };
  const plan = planOf("ppo", { opponents: ["witness"], tune: { control: "skills", variants: SIZES, samples: 200 } });
  await advance(startRun(plan, { policies: { witness } }), 2);
  expect(seats.size).toBe(2 + 3 + 4);
  expect(views.size).toBeGreaterThanOrEqual(20);
});

test("a learner on skills takes up the skills of its teacher", async () => {
  const last = {
    name: "last",
    about: "",
    control: "skills",
    create: () => ({ act: (_, [mask]) => [mask.lastIndexOf(1)] }),
  };
  const tune = { control: "skills", minibatch: 16, learningRate: 0.02, validateEvery: 100 };
  const plan = planOf("ppo", { selfPlay: true, imitate: "last", tune });
  const losses = (await advance(startRun(plan, { policies: { last } }), 8)).map(({ figures }) => figures.imitationLoss);
  expect(losses[7]).toBeLessThan(losses[0] / 4);
});

test("the report charts the rating, and has a share for each pair that met", async () => {
  const plan = planOf("neat", { selfPlay: true, opponents: ["easy"] });
  const run = startRun(plan);
  const metrics = (await advance(run, 3)).map((line) => ({ ...line, seconds: line.round, totalSteps: line.round }));
  const checkpoint = run.checkpoint();
  const facts = { ...plan, ...checkpoint, game: empire, exams: ["easy"], metrics, standings: standingsIn(checkpoint) };
  const report = trainingReport(facts);
  expect(report).toContain('aria-label="Rating, on the Elo scale"');
  expect(report.match(/class="share /g)).toHaveLength(4);
  expect(report).not.toMatch(/NaN|undefined|Infinity/);
});
