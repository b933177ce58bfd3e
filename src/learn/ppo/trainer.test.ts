import { expect, test } from "vitest";
import { parameterCount } from "../../networks/layers.js";
import { unpackFloats } from "../../networks/packed-floats.js";
import { decodePolicy, encodePolicy } from "../../networks/policy-file.js";
import { trainedPolicy } from "../../networks/trained-policy.js";
import { make } from "../../runtime/env.js";
import { Episode } from "../../runtime/episode.js";
import { CORRIDOR } from "../testing/corridor-game.js";
import { localPool } from "../testing/local-pool.js";
import { plainForward } from "../testing/plain-network.js";
import { PPO } from "./index.js";

const SMALL = { hidden: [16], samples: 512, minibatch: 128, epochs: 2, learningRate: 0.01, entropy: 0.01, shards: 2 };
const GUIDE = CORRIDOR.policies.find(({ name }) => name === "guide");
const EPISODES = 40;

/** The corridor, paying the same at every step. With `isBlind`, all its states look alike. */
function corridorPaying(reward, isBlind = false) {
  return {
    ...CORRIDOR,
    createArena(config, count) {
      const arena = CORRIDOR.createArena(config, count);
      const [simulation] = arena.simulations;
      const { step } = simulation;
      simulation.step = (actions) => {
        step(actions);
        arena.rewards[0] = reward;
      };
      if (isBlind) simulation.observe = () => {};
      return arena;
    },
  };
}

function start(game, keys, { config = {}, seed = 1, workers = 1, teacher, state } = {}) {
  const experiment = { game, config: game.resolveConfig(config), seed, imitates: teacher !== undefined };
  const settings = PPO.settings.parse({ ...SMALL, ...keys });
  return PPO.createTrainer(experiment, settings, localPool(PPO, experiment, settings, workers, teacher), state);
}

async function train(trainer, first, last) {
  const reports = [];
  for (let round = first; round <= last; round++) reports.push(await trainer.train(round));
  return reports;
}

/** Plays the network as users do: saved, loaded, and alone in ordinary episodes. The corridor refuses a masked action. */
async function scoreOf(trainer) {
  const policy = trainedPolicy(CORRIDOR, "best", "", decodePolicy(encodePolicy(trainer.candidates()[0])));
  let wins = 0;
  for (let seed = 0; seed < EPISODES; seed++)
    wins += (await new Episode(make(CORRIDOR), { policy, seed }).play()).score;
  return wins / EPISODES;
}

test.each([1, 2, 3])("learns the corridor from rewards, with seed %i", async (seed) => {
  const trainer = start(CORRIDOR, {}, { seed });
  expect(await scoreOf(trainer)).toBeLessThan(0.3);
  await train(trainer, 1, 25);
  expect(await scoreOf(trainer)).toBeGreaterThan(0.9);
});

test("learns the corridor from a teacher, where there is no reward to learn from", async () => {
  const unpaid = corridorPaying(0);
  const [taught, untaught] = [GUIDE, undefined].map((teacher) => start(unpaid, { imitation: 8 }, { teacher }));
  const reports = await train(taught, 1, 8);
  await train(untaught, 1, 8);
  expect(await scoreOf(taught)).toBeGreaterThan(0.9);
  expect(await scoreOf(untaught)).toBeLessThan(0.5);
  expect(reports.map(({ stage }) => stage)).toEqual(Array(8).fill("imitation"));
  expect((await taught.train(9)).stage).toBe("whole game");
});

test("fine tuning slows only the updates after the teacher's", async () => {
  const trainer = start(CORRIDOR, { imitation: 2, fineTuning: 0 }, { teacher: GUIDE });
  const after = [];
  for (const round of [1, 2, 3]) after.push(await trainer.train(round).then(() => trainer.state().parameters));
  expect(after[1]).not.toBe(after[0]);
  expect(after[2]).toBe(after[1]);
});

test("the teacher plays at first, and later labels the states that the learner reaches", async () => {
  const trainer = start(CORRIDOR, { imitation: 4, learningRate: 0 }, { teacher: GUIDE, config: { maxSteps: 4 } });
  const [first, , , last] = await train(trainer, 1, 4);
  expect(first.score).toBe(1);
  // All four moves must be right. The teacher makes five in eight, and the learner guesses a third of the rest.
  expect(last.score).toBeCloseTo((5 / 8 + 3 / 8 / 3) ** 4, 1);
  // An untrained network chooses evenly among three actions, so this is the loss if every state has a label.
  expect(last.figures.imitationLoss).toBeCloseTo(Math.log(3), 1);
});

test.each([
  ["ends", { maxSteps: 1 }, {}, 1],
  ["is cut off", {}, { horizon: 1 }, 2],
])("the critic learns what a step is worth after which the game %s", async (_, config, keys, worth) => {
  const trainer = start(corridorPaying(1, true), { ...keys, discount: 0.5, samples: 128, minibatch: 32 }, { config });
  await train(trainer, 1, 60);
  const [{ network, actions }] = trainer.candidates();
  const outputs = plainForward(network.sizes, unpackFloats(network.parameters, parameterCount(network.sizes)), []);
  expect(outputs[actions] * trainer.state().valueScale).toBeCloseTo(worth, 1);
});

const CENTRAL = { critic: [16], averaging: 0.5, variants: [{}, { maxSteps: 9 }], shortEpisodes: [6, 20] };

test("learns the corridor with a central critic, and keeps the moving average without the critic", async () => {
  const trainer = start(CORRIDOR, CENTRAL);
  await train(trainer, 1, 25);
  expect(await scoreOf(trainer)).toBeGreaterThan(0.9);
  const { average, parameters } = trainer.state();
  expect(trainer.candidates()[0].network.parameters).toBe(average);
  expect(parameters.slice(0, 100)).not.toBe(average.slice(0, 100));
});

test.each([{}, CENTRAL])(
  "with %j, four updates equal two, a stored state and two more on other workers",
  async (keys) => {
    const whole = start(CORRIDOR, keys);
    const reports = await train(whole, 1, 4);
    const half = start(CORRIDOR, keys, { workers: 2 });
    await train(half, 1, 2);
    const resumed = start(CORRIDOR, keys, { state: PPO.state.parse(JSON.parse(JSON.stringify(half.state()))) });
    expect(await train(resumed, 3, 4)).toEqual(reports.slice(2));
    expect(resumed.state()).toEqual(whole.state());
  },
);

test("cuts off all but two episodes of an update, and scores only the whole ones", async () => {
  const config = { reach: 20, maxSteps: 10 };
  const report = await start(CORRIDOR, { shortEpisodes: [2], samples: 60 }, { config }).train(1);
  expect(report).toMatchObject({ steps: 60, episodes: 2 * (1 + 10) });
  const wide = await start(CORRIDOR, { shortEpisodes: [2], samples: 60, shards: 6 }, { config }).train(1);
  expect(wide).toMatchObject({ steps: 60, episodes: 2 + 4 * 5 });

  const teacher = { config: { reach: 4 }, teacher: GUIDE };
  expect((await start(CORRIDOR, { shortEpisodes: [2] }, teacher).train(1)).score).toBe(1);
});

test("stops at a reward that is not finite", async () => {
  await expect(start(corridorPaying(Number.NaN), {}).train(1)).rejects.toMatchObject({
    name: "TrainingError",
    message: expect.stringMatching(/loss is not finite in update 1/),
  });
});

function corridorWith(...passMarks) {
  const stages = passMarks.map((passMark, index) => ({ name: `stage ${index}`, config: {}, passMark }));
  return { ...CORRIDOR, training: { algorithm: "ppo", baselines: [], curriculum: () => stages } };
}

test("leaves a stage once it is passed or overdue, and never the last", async () => {
  const reports = await train(start(corridorWith(0, 2, 0), { patience: 2 }), 1, 7);
  expect(reports.map(({ stage }) => Number(stage.at(-1)))).toEqual([0, 1, 1, 1, 2, 2, 2]);
});
