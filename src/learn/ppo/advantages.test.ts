import fc from "fast-check";
import { expect, test } from "vitest";
import { drawFloats, worstGap } from "../testing/plain-network.js";
import { estimateAdvantages, standardiseAdvantages } from "./advantages.js";
import { Experience } from "./experience.js";

const LAYOUT = { inputs: [], actions: 1, cues: [] };

test.each(
  [
    ["an ending is worth nothing more", 0, [0.75, -1], [1.75, 2]],
    ["a cut-off is worth its last state's value", 1, [1.75, 3], [2.75, 6]],
  ].map(([name, goesOn, advantages, returns]) => ({ name, goesOn, advantages, returns })),
)("$name", ({ goesOn, advantages, returns }) => {
  const experience = new Experience(LAYOUT, 3);
  experience.rewards.set([0.5, 2]);
  experience.values.set([1, 3, 8]);
  experience.isPlaying.set([1, 1, goesOn]);
  experience.next.set([1, 2]);
  experience.ticks.fill(1);
  estimateAdvantages(experience, 0, 2, 1, { discount: 0.5, lambda: 0.5 });
  expect([...experience.advantages.subarray(0, 2)]).toEqual(advantages);
  expect([...experience.returns.subarray(0, 2)]).toEqual(returns);
});

test("a choice that lasts longer is discounted more, whatever other agents choose meanwhile", () => {
  // The first agent chooses at ticks 0 and 3, and the second at tick 0 alone. The episode is cut off at tick 4.
  const experience = new Experience(LAYOUT, 5);
  experience.next.set([2, 4, 3]);
  experience.ticks.set([3, 4, 1]);
  experience.rewards.set([1, 2, 4]);
  experience.values.set([0, 0, 8, 16, 32]);
  experience.isPlaying.fill(1);
  estimateAdvantages(experience, 0, 3, 2, { discount: 0.5, lambda: 0.5 });
  expect([...experience.returns.subarray(0, 3)]).toEqual([1 + (8 + 4 / 8) / 8, 2 + 32 / 16, 4 + 16 / 2]);
});

test("each agent's advantage is the discounted sum of its own errors, for as long as it plays", () => {
  const share = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
  const episode = fc.record({
    start: fc.nat(5),
    ticks: fc.integer({ min: 1, max: 8 }),
    // The tick at which each agent is out. One that outlasts the episode is cut off.
    lives: fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 3 }),
    discount: share,
    lambda: share,
  });
  const property = fc.property(episode, ({ start, ticks, lives, discount, lambda }) => {
    const at = (tick, agent) => start + tick * lives.length + agent;
    const experience = new Experience(LAYOUT, at(ticks + 1, 0));
    const { rewards, values, advantages, isPlaying } = experience;
    for (const [seed, array] of [rewards, values, advantages].entries()) array.set(drawFloats(array.length, seed));
    for (const [agent, life] of lives.entries()) {
      for (let tick = 0; tick <= ticks; tick++) isPlaying[at(tick, agent)] = Number(tick < life);
    }
    experience.next.set(experience.next.map((_, sample) => sample + lives.length));
    experience.ticks.fill(1);
    const earlier = advantages.slice(0, start);
    estimateAdvantages(experience, start, at(ticks, 0), lives.length, { discount, lambda });

    expect(advantages.slice(0, start)).toEqual(earlier);
    for (const [agent, life] of lives.entries()) {
      const value = (tick) => (tick < life ? values[at(tick, agent)] : 0);
      const errors = Array.from(
        { length: Math.min(life, ticks) },
        (_, tick) => rewards[at(tick, agent)] + discount * value(tick + 1) - value(tick),
      );
      const expected = errors.map((_, tick) =>
        errors.slice(tick).reduce((sum, error, later) => sum + (discount * lambda) ** later * error, 0),
      );
      const actual = errors.map((_, tick) => advantages[at(tick, agent)]);
      expect(worstGap(expected, actual)).toBeLessThan(1e-5);
    }
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [
    [10, 99, 30],
    [-1, 99, 1],
  ],
  [
    [4, 99, 4],
    [0, 99, 0],
  ],
])("standardising the listed samples of %j gives %j", (before, after) => {
  const experience = new Experience(LAYOUT, 3);
  experience.advantages.set(before);
  experience.order.set([2, 0]);
  experience.count = 2;
  standardiseAdvantages(experience);
  expect([...experience.advantages]).toEqual(after);
});
