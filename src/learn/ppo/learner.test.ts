import { expect, test } from "vitest";
import { parameterCount, Tile } from "../../networks/layers.js";
import { drawFloats, numericalGradient, plainForward, worstGap } from "../testing/plain-network.js";
import { ActorCritic } from "./actor-critic.js";
import { layerSizes } from "./architecture.js";
import { Experience, NO_LABEL } from "./experience.js";
import { Learner, Sum } from "./learner.js";

const ACTIONS = 4;
const INPUTS = 5;
const STATES = 4;
/** The minibatch takes more than one pass of the network, and leaves out samples at both ends. */
const [START, END, COUNT] = [2, Tile.MostRows + 9, Tile.MostRows + 12];
const OBJECTIVE = { imitates: false, clip: 0.2, entropy: 0.3, valueWeight: 0.7, valueScale: 2 };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function madeUpExperience(layout) {
  const experience = new Experience(layout, COUNT, STATES);
  experience.states.set(drawFloats(experience.states.length, 7));
  experience.rows.set(drawFloats(experience.rows.length, 1));
  experience.masks.set(drawFloats(experience.masks.length, 2).map((draw) => Number(draw > -0.3)));
  experience.advantages.set(drawFloats(COUNT, 3));
  experience.returns.set(drawFloats(COUNT, 4, 3));
  experience.probabilities.set(drawFloats(COUNT, 5, 0.25).map((draw) => 0.35 + draw));
  for (let sample = 0; sample < COUNT; sample++) {
    const [action, label] = [sample % ACTIONS, (sample * 3) % ACTIONS];
    experience.masks[sample * ACTIONS + action] = 1;
    experience.actions[sample] = action;
    experience.labels[sample] = experience.masks[sample * ACTIONS + label] === 1 ? label : NO_LABEL;
    experience.order[sample] = COUNT - 1 - sample;
  }
  return experience;
}

/** One sample's loss, as the papers state it. */
function plainLoss({ sizes, criticSizes, layout: { cues } }, parameters, experience, sample, objective) {
  const { imitates, clip, entropy, valueWeight, valueScale } = objective;
  const row = [...experience.rows.subarray(sample * experience.rowSize, (sample + 1) * experience.rowSize)];
  const outputs = plainForward(sizes, parameters, row.slice(0, INPUTS));
  const odds = outputs.slice(0, ACTIONS).map((bias, id) => {
    const cued = sum(cues.map((_, cue) => outputs[ACTIONS + cue] * row[INPUTS + id * cues.length + cue]));
    return experience.masks[sample * ACTIONS + id] * Math.exp(bias + cued);
  });
  const chances = odds.map((odd) => odd / sum(odds));
  const ratio = chances[experience.actions[sample]] / experience.probabilities[sample];
  const advantage = experience.advantages[sample];
  const surrogate = Math.min(ratio * advantage, Math.max(1 - clip, Math.min(1 + clip, ratio)) * advantage);
  const likelihood = Math.log(chances[experience.labels[sample]] ?? 1);
  const openness = -sum(chances.filter(Boolean).map((chance) => chance * Math.log(chance)));
  const seen = [...row.slice(0, INPUTS), ...experience.states.subarray(sample * STATES, (sample + 1) * STATES)];
  const value = criticSizes
    ? plainForward(criticSizes, parameters.slice(parameterCount(sizes)), seen)[0]
    : outputs[ACTIONS + cues.length];
  const error = value - experience.returns[sample] / valueScale;
  return -(imitates ? likelihood : surrogate) - entropy * openness + (valueWeight * error ** 2) / 2;
}

test.each([
  ["rewards", [], false, undefined],
  ["rewards", ["near", "safe"], false, undefined],
  ["a teacher", ["near", "safe"], true, undefined],
  ["a central critic", ["near"], false, [16, 8, 8]],
])(
  "learning from %s with the cues %j has the textbook loss and its numerical gradient",
  (_, cues, imitates, criticSizes) => {
    const layout = { inputs: Array(INPUTS).fill("input"), actions: ACTIONS, cues };
    const sizes = layerSizes(layout, [8]);
    const architecture = { layout, sizes, criticSizes };
    const parameters = drawFloats(parameterCount(sizes) + parameterCount(criticSizes ?? []), 6, 0.5);
    const experience = madeUpExperience(layout);
    const objective = { ...OBJECTIVE, imitates };
    const samples = [...experience.order.subarray(START, END)];
    const loss = (numbers) => sum(samples.map((at) => plainLoss(architecture, numbers, experience, at, objective)));

    const networks = new ActorCritic(architecture);
    networks.load(parameters);
    const learner = new Learner(layout, networks);
    // Nothing of an earlier minibatch may remain.
    learner.differentiate(experience, 0, COUNT, OBJECTIVE);
    expect(learner.sums[Sum.Clipped] / COUNT).toSatisfy((share) => share > 0.1 && share < 0.9);
    const gradient = learner.differentiate(experience, START, END, objective);

    expect(experience.labels).toContain(NO_LABEL);
    expect(learner.sums[Sum.Samples]).toBe(samples.length);
    expect(learner.sums[Sum.Loss]).toBeCloseTo(loss(parameters), 3);
    expect(worstGap(numericalGradient(loss, parameters), gradient)).toBeLessThan(1e-4);
  },
);
