import { z } from "zod";
import { whole } from "../../core/config.js";
import { MOST_LAYERS } from "../../networks/layered-network.js";
import type { Algorithm } from "../algorithm.js";
import { CONTROL_SETTINGS } from "../control.js";
import { OPPONENT_SETTINGS } from "../opponents/settings.js";
import { VARIANT_SETTINGS } from "../variants.js";

function real(most: number, initial: number, about: string): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0).max(most).default(initial).describe(about);
}

const LAYERS = z.array(z.int().min(1).max(1024)).max(MOST_LAYERS - 1);
export const MOST_SHARDS = 256;
const MOST_CUT_OFFS = 64;
const MOST_STEPS = 100_000;

export const SETTINGS = z.strictObject({
  ...CONTROL_SETTINGS,
  hidden: LAYERS.default([64, 64]).describe("The sizes of the hidden layers. Each is rounded up to a multiple of 8."),
  critic: LAYERS.default([]).describe(
    "The hidden layers of a central critic, which also sees the true state. With none, the critic shares the policy's.",
  ),
  samples: whole(1, 2_000_000, 32_768, "The fewest choices made for one update. Its last episodes are played out."),
  horizon: whole(1, MOST_STEPS, 10_000, "Longer episodes are cut off after this many steps."),
  shortEpisodes: z
    .array(z.int().min(1).max(MOST_STEPS))
    .max(MOST_CUT_OFFS)
    .default([])
    .describe("Up to two episodes of an update are whole. Each other is cut off after one of these counts of steps."),
  shards: whole(
    0,
    MOST_SHARDS,
    0,
    "The parts in which an update is played and learned. 0 is one for each worker at the start.",
  ),
  epochs: whole(1, 100, 2, "Passes over each update's samples."),
  minibatch: whole(1, 1_000_000, 2048, "Samples for one step of Adam."),
  learningRate: real(1e9, 0.002, "Adam's step size at first."),
  halfLife: whole(
    1,
    1_000_000,
    400,
    "The learning rate and the entropy bonus have halved by this update. They fall to a tenth.",
  ),
  discount: real(1, 0.99, "What a reward one tick later is worth (gamma)."),
  lambda: real(1, 0.95, "GAE's lambda for one tick: 0 trusts the critic, 1 only rewards."),
  clip: real(10, 0.2, "How far an action's probability may move in one update before it earns no more."),
  entropy: real(10, 0.01, "The weight of the bonus for keeping choices open. With --imitate, a fifth of it."),
  valueWeight: real(100, 0.5, "The weight of the critic's loss."),
  gradientNorm: real(1e6, 0.5, "Longer gradients are cut to this length."),
  averaging: real(
    0.999,
    0,
    "The policy that is validated and kept is a moving average, which keeps this share of itself at each update.",
  ),
  temperature: real(
    1000,
    1,
    "Of the policy that is validated and kept: 0 takes the best allowed choice, and 1 samples as in training.",
  ),
  ...VARIANT_SETTINGS,
  patience: whole(1, 1_000_000, 1_000_000, "Stage n of the curriculum ends by update n times this, passed or not."),
  review: real(1, 0, "The share of episodes that go back to an earlier stage of the curriculum, lest it be forgotten."),
  imitation: whole(
    1,
    1_000_000,
    30,
    "With --imitate: the updates that learn from the teacher, before rewards take over.",
  ),
  fineTuning: real(1, 1, "With --imitate: the share of the learning rate that is left once rewards take over."),
  validateEvery: whole(1, 1_000_000, 20, "Updates between validations."),
  ...OPPONENT_SETTINGS,
});

export type Settings = z.output<typeof SETTINGS>;

export const unusedSettings: Algorithm<Settings>["unusedSettings"] = (settings, { stages, imitates, maxSteps }) => {
  const withoutTeacher = !imitates && "no --imitate is given";
  const withoutStages = (stages === 1 || imitates) && "this run has no curriculum";
  const longest = Math.min(maxSteps, settings.horizon);
  const isTooLong = settings.shortEpisodes.length > 0 && Math.min(...settings.shortEpisodes) >= longest;
  return {
    imitation: withoutTeacher,
    fineTuning: withoutTeacher,
    patience: withoutStages,
    review: withoutStages,
    shortEpisodes: isTooLong && `no episode lasts longer than ${longest} steps`,
  };
};
