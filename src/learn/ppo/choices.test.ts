import fc from "fast-check";
import { expect, test } from "vitest";
import { Choices } from "./choices.js";
import { Experience } from "./experience.js";

function choicesOf(logits, mask) {
  const layout = { inputs: [], actions: logits.length, cues: [] };
  const experience = new Experience(layout, 1);
  experience.masks.set(mask);
  const choices = new Choices(layout);
  choices.read(experience, 0, { outputs: Float32Array.from(logits), outputSize: logits.length }, 0);
  return choices;
}

test("a masked action is never drawn, whatever the logits and the fraction", () => {
  const logit = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.float({ noNaN: true, noDefaultInfinity: true }));
  const actions = fc.array(fc.tuple(logit, fc.nat(1)), { minLength: 1 }).filter((all) => all.some(([, open]) => open));
  const fraction = fc.oneof(fc.constantFrom(0, 1 - 2 ** -53), fc.double({ min: 0, max: 0.999, noNaN: true }));
  const property = fc.property(actions, fraction, (all, drawn) => {
    const [logits, mask] = [0, 1].map((part) => all.map((action) => action[part]));
    const choices = choicesOf(logits, mask);
    expect(mask[choices.draw(drawn)]).toBe(1);
    expect(choices.probabilities.reduce((sum, chance, id) => sum + chance * mask[id], 0)).toBeCloseTo(1, 12);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("allowed actions are drawn as often as their softmax says", () => {
  const choices = choicesOf([50, Math.log(1), 50, Math.log(3), 50], [0, 1, 0, 1, 0]);
  const counts = [0, 0, 0, 0, 0];
  for (let draw = 0; draw < 100; draw++) counts[choices.draw((draw + 0.5) / 100)]++;
  expect(counts).toEqual([0, 25, 0, 75, 0]);
});
