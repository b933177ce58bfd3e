import { z } from "zod";
import { whole } from "../../core/config.js";
import type { Algorithm } from "../algorithm.js";
import { CONTROL_SETTINGS } from "../control.js";
import { OPPONENT_SETTINGS } from "../opponents/settings.js";
import { VARIANT_SETTINGS } from "../variants.js";

export const MOST_GENOMES = 2000;

const real = (most: number, initial: number, about: string) =>
  z.number().min(0).max(most).default(initial).describe(about);
const share = (initial: number, about: string) => real(1, initial, about);

export const SETTINGS = z.strictObject({
  ...CONTROL_SETTINGS,
  curriculum: z.boolean().default(true).describe("Whether to climb the game's stages. Otherwise it plays the last."),
  population: whole(4, MOST_GENOMES, 96, "Genomes in a generation."),
  objectives: z
    .array(z.string())
    .max(16)
    .default([])
    .describe("What to maximise: `score` or the game's own. Several are ranked by NSGA-II. None means all."),
  episodes: whole(1, 1000, 2, "Episodes that every genome plays in the first heat."),
  heats: whole(1, 5, 3, "Heats in a generation. The best third of each go on, to play twice as many new episodes."),
  temperature: real(1000, 0, "0 takes the best allowed action; 1 samples."),
  elites: whole(1, 100, 4, "The best genomes, which live on unchanged."),
  survival: share(0.2, "The share of each species that may breed."),
  crossover: share(0.75, "The share of children that have two parents."),
  firstLinks: whole(0, 20, 2, "Links from random inputs to each output in the first generation."),
  weightRate: share(0.2, "The chance that each weight and bias of a child changes."),
  weightPower: real(10, 0.5, "The standard deviation of such a change."),
  redraw: share(0.1, "The share of those changes that draw the number anew."),
  addLink: share(0.5, "The chance that a child gains a link."),
  addNode: share(0.05, "The chance that a child gains a node."),
  toggleLink: share(0.1, "The chance that one of a child's links is switched off or on."),
  species: whole(1, 100, 4, "How many species to aim for. The distance that parts them adapts."),
  stagnation: whole(1, 10_000, 15, "Generations without a record after which a species ends, unless it has an elite."),
  ...VARIANT_SETTINGS,
  validateEvery: whole(1, 10_000, 10, "Generations from one validation to the next."),
  ...OPPONENT_SETTINGS,
});
export type Settings = z.output<typeof SETTINGS>;

export const unusedSettings: Algorithm<Settings>["unusedSettings"] = ({ weightRate }, { stages }) => ({
  curriculum: stages === 1 && "this run has no curriculum",
  weightPower: weightRate === 0 && '"weightRate" is 0',
  redraw: weightRate === 0 && '"weightRate" is 0',
});
