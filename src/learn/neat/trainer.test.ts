import { describe, expect, test } from "vitest";
import { InputError } from "../../core/errors.js";
import { cogsguard } from "../../games/cogsguard/index.js";
import { empire } from "../../games/empire/index.js";
import { decodePolicy, encodePolicy } from "../../networks/policy-file.js";
import { trainedPolicy } from "../../networks/trained-policy.js";
import { make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import { TrainingError } from "../algorithm.js";
import { FIRST_VALIDATION_SEED } from "../seeds.js";
import { CORRIDOR } from "../testing/corridor-game.js";
import { localPool } from "../testing/local-pool.js";
import { NEAT } from "./index.js";

const SMALL = { population: 12, episodes: 1, heats: 2 };

/** The corridor's simulation with some of its members replaced. */
function corridorWith(replace) {
  return {
    ...CORRIDOR,
    createArena(config, count) {
      const arena = CORRIDOR.createArena(config, count);
      Object.assign(arena.simulations[0], replace(arena, arena.simulations[0].state));
      return arena;
    },
  };
}

/** Shows the four pairs of bits in turn. `right` answers that they differ, and `left` that they do not. */
const XOR = corridorWith(({ observations, masks }, state) => {
  // With a third answer, XOR would need no hidden node.
  masks.set([0, 1, 1, 0]);
  const [TICK, MISTAKES] = [0, 1];
  const bits = () => [state[TICK] & 1, (state[TICK] >> 1) & 1];
  return {
    reset: () => state.fill(0),
    observe: () => observations.set(bits().map((bit) => 2 * bit - 1)),
    step({ ids: [move] }) {
      const [a, b] = bits();
      state[MISTAKES] += Number((move === 2) !== (a !== b));
      state[TICK]++;
    },
    score: () => 1 - state[MISTAKES] / 4,
  };
});

/** A trainer, and the trials that it has sent so far. */
function start(game, keys, { config = {}, seed = 1, workers = 1, state } = {}) {
  const experiment = { game, config: game.resolveConfig(config), seed };
  const settings = NEAT.settings.parse({ ...game.training?.settings?.neat, ...keys });
  const pool = localPool(NEAT, experiment, settings, workers);
  const trials = [];
  const run = (worker, trial) => {
    trials.push(trial);
    return pool.run(worker, JSON.parse(JSON.stringify(trial)));
  };
  return { trainer: NEAT.createTrainer(experiment, settings, { size: workers, run }, state), trials };
}

async function train(trainer, first, last, isDone = () => false) {
  const reports = [];
  for (let round = first; round <= last && !reports.some(isDone); round++) reports.push(await trainer.train(round));
  return reports;
}

/** Plays the best network as users do: saved, loaded, and in an ordinary episode. */
async function scoreOf(game, trainer, config, seed) {
  const policy = trainedPolicy(game, "best", "", decodePolicy(encodePolicy(trainer.candidates()[0])));
  return (await new Episode(make(game, config), { policy, seed }).play()).score;
}

const isPerfect = ({ front }) => front[0].score === 1;

describe("learning", () => {
  test.each([1, 2])("XOR, which needs a hidden node, from seed %i", async (seed) => {
    const config = { maxSteps: 4, reach: 20 };
    const { trainer } = start(XOR, { population: 60, episodes: 1, heats: 1, addNode: 0.2 }, { config, seed });
    const reports = await train(trainer, 1, 300, isPerfect);
    expect(reports[0].front[0].score).toBeLessThan(1);
    expect(reports.at(-1).figures.hiddenNodes).toBeGreaterThan(0);
    expect(await scoreOf(XOR, trainer, config, 0)).toBe(1);
  });

  test("the corridor, from no links at all and without a masked action", async () => {
    const { trainer } = start(CORRIDOR, { population: 20, episodes: 4, firstLinks: 0 });
    const reports = await train(trainer, 1, 20);
    expect(reports[0].figures.finalists).toBeLessThan(0.8);
    for (const seed of [0, 1]) expect(await scoreOf(CORRIDOR, trainer, {}, seed)).toBe(1);
  });

  test("CogsGuard, through the same contract", async () => {
    const config = { maxSteps: 20 };
    const game = { ...cogsguard, training: { ...cogsguard.training, curriculum: undefined } };
    const { trainer } = start(game, { population: 6, episodes: 1, heats: 1 }, { config });
    const reports = await train(trainer, 1, 2);
    expect(reports[1]).toMatchObject({ episodes: 6, steps: 6 * 20 * make(game, config).agentCount });
    expect(await scoreOf(game, trainer, config, 0)).toBeGreaterThanOrEqual(0);
  });
});

describe("a generation", () => {
  test("plays heats in which all meet the same fresh seeds, and the elites live on", async () => {
    const { trainer, trials } = start(CORRIDOR, { population: 36, episodes: 2, heats: 3, elites: 2 }, { workers: 2 });
    await trainer.train(1);
    const elites = trainer.candidates().map(({ network }) => network);
    const firstCount = trials.length;
    await trainer.train(2);
    const fields = new Map();
    for (const { episodes, networks } of trials) fields.set(episodes, (fields.get(episodes) ?? 0) + networks.length);
    const seeds = [...fields.keys()].flat().map(({ seed }) => seed);
    expect([...fields].map(([{ length }, size]) => `${size}x${length}`).join(" ")).toBe("36x2 12x4 4x8 36x2 12x4 4x8");
    expect(new Set(seeds).size).toBe(seeds.length);
    expect(Math.min(...seeds)).toBeGreaterThanOrEqual(2 * FIRST_VALIDATION_SEED);
    expect(
      trials
        .slice(firstCount)
        .flatMap(({ networks }) => networks)
        .slice(0, 2),
    ).toEqual(elites);
  });

  test("moves up the curriculum only at the pass mark, and keeps to a stage's step limit", async () => {
    const stages = [
      { name: "short", config: { reach: 1 }, passMark: 0.4 },
      { name: "hopeless", config: {}, stepLimit: 2, passMark: 0.4 },
      { name: "unreached", config: {}, passMark: 0 },
    ];
    const { trainer } = start({ ...CORRIDOR, training: { curriculum: () => stages } }, { population: 20 });
    const reports = await train(trainer, 1, 3);
    expect(reports.map(({ stage }) => stage)).toEqual(["short", "hopeless", "hopeless"]);
    expect(reports[2].steps).toBe(2 * reports[2].episodes);
  });

  test("reports Empire's species and its front in the objectives asked for", async () => {
    const { trainer } = start(
      empire,
      { ...SMALL, objectives: ["Territory", "survival"] },
      { config: { maxSteps: 45 } },
    );
    const { stage, species, front } = await trainer.train(1);
    expect(stage).toBe("easy");
    expect(Object.values(species).reduce((a, b) => a + b)).toBe(SMALL.population);
    expect(Object.keys(front[0])).toEqual(["territory", "survival"]);
  });

  test.each([
    [{}, "easy", { encoding: "summary", inputs: 24 }],
    [{ encoding: "raw", curriculum: false }, "hard", { encoding: "raw", inputs: 123 }],
  ])("with the settings %j begins against %s", async (keys, difficulty, header) => {
    const { trainer, trials } = start(empire, { ...SMALL, ...keys }, { config: { maxSteps: 9 } });
    expect((await trainer.train(1)).stage).toBe(difficulty);
    expect(trials[0]).toMatchObject({ encoding: header.encoding });
    expect(trainer.candidates()[0]).toMatchObject(header);
  });

  test("stops at an objective that is not finite, and leaves the state as it was", async () => {
    const { trainer } = start(
      corridorWith(() => ({ score: () => Number.NaN })),
      SMALL,
    );
    const before = structuredClone(trainer.state());
    await expect(trainer.train(1)).rejects.toThrow(TrainingError);
    expect(trainer.state()).toEqual(before);
  });
});

describe("resuming", () => {
  test("ten generations equal five and five, at any pool size", async () => {
    const keys = { ...SMALL, temperature: 0.5, addNode: 0.5, stagnation: 2 };
    const config = { maxSteps: 45 };
    const whole = start(empire, keys, { config }).trainer;
    const expected = JSON.stringify([await train(whole, 1, 10), whole.state(), whole.candidates()]);
    for (const workers of [1, 3]) {
      const early = start(empire, keys, { config, workers }).trainer;
      const reports = await train(early, 1, 5);
      const state = NEAT.state.parse(JSON.parse(JSON.stringify(early.state())));
      const late = start(empire, keys, { config, workers: 4 - workers, state }).trainer;
      reports.push(...(await train(late, 6, 10)));
      expect(JSON.stringify([reports, late.state(), late.candidates()])).toBe(expected);
    }
  });

  test.each([
    ["for another observation", (state) => state.inputs++],
    ['no encoding "other"', (state) => Object.assign(state, { encoding: "other" })],
    ["at stage 2 of 1", (state) => state.stage++],
    ["11 genomes for a population of 12", (state) => state.genomes.pop()],
    ["genome 0 do not form", ({ genomes: [{ links }] }) => Object.assign(links[0], { from: links[0].to })],
    ["genome 1 do not form", ({ genomes }) => Object.assign(genomes[1].links[0], { to: 0 })],
    ["genome 2 do not form", ({ genomes }) => genomes[2].nodes.shift()],
    ["genome 3 do not form", ({ genomes }) => genomes[3].links.reverse()],
    [
      "genome 4 do not form",
      (state) => Object.assign(state.genomes[4].links.at(-1), { innovation: state.nextInnovation }),
    ],
  ])("refuses a checkpoint: %s", (message, damage) => {
    const state = structuredClone(start(CORRIDOR, SMALL).trainer.state());
    damage(state);
    expect(() => start(CORRIDOR, SMALL, { state })).toThrow(InputError);
    expect(() => start(CORRIDOR, SMALL, { state })).toThrow(message);
  });
});

test("settings that cannot work are refused", () => {
  expect(() => start(empire, { objectives: ["teritory"] })).toThrow(/no objective "teritory".*territory/);
  expect(() => start(empire, { encoding: "pixels" })).toThrow(/no encoding "pixels".*summary, planes, raw/);
  expect(() => start(empire, { population: 4, elites: 4 })).toThrow("leaves no child");
});
