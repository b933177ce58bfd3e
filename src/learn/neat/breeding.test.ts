import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileGraph } from "../../networks/graph-network.js";
import { roundRandom } from "../seeds.js";
import { apportion, breed, thriving } from "./breeding.js";
import { cross } from "./crossover.js";
import { express, GENOME, isSound } from "./genome.js";
import { Innovations } from "./innovations.js";
import { Mutator, pick } from "./mutation.js";
import { crowdingOf, frontsOf, rank } from "./pareto.js";
import { SETTINGS } from "./settings.js";
import { adaptThreshold, distance, speciate } from "./species.js";

const FRAME = { inputs: 3, outputs: 2 };
const NO_CHANGE = { weightRate: 0, addLink: 0, addNode: 0, toggleLink: 0 };

function nursery(keys, seed = 1) {
  const settings = SETTINGS.parse(keys);
  const random = roundRandom(seed, 0);
  const innovations = new Innovations(FRAME.inputs + FRAME.outputs);
  return { settings, random, mutator: new Mutator(FRAME, settings, innovations, random) };
}

/** A genome with these weights by innovation number. Its links lead nowhere, which comparing genomes does not mind. */
function weighing(weights) {
  return { nodes: [], links: Object.entries(weights).map(([key, weight]) => ({ innovation: Number(key), weight })) };
}

describe("Pareto ranking", () => {
  const pointSets = fc
    .integer({ min: 1, max: 4 })
    .chain((size) => fc.array(fc.array(fc.nat(4), { minLength: size, maxLength: size }), { maxLength: 30 }));

  test("gives the fronts that peeling off the unbeaten gives", () => {
    const beats = (a, b) => String(a) !== String(b) && !a.some((value, at) => value < b[at]);
    const property = fc.property(pointSets, (points) => {
      const fronts = [];
      for (let left = [...points.keys()]; left.length > 0; left = left.filter((at) => !fronts.at(-1).includes(at))) {
        fronts.push(left.filter((at) => !left.some((other) => beats(points[other], points[at]))));
      }
      expect(frontsOf(points)).toEqual(fronts);
      const order = rank(points);
      const sorted = fronts.map((front) => order.splice(0, front.length).sort((a, b) => a - b));
      expect([sorted, order]).toEqual([fronts, []]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("prefers the ends of a front, and then the points with most room", () => {
    const front = [0, 1, 2, 8].map((x) => [x, 8 - x, 5]);
    expect(crowdingOf(front)).toEqual([Infinity, 0.5, 1.75, Infinity]);
    expect(rank(front)).toEqual([3, 0, 2, 1]);
  });

  test("is a stable sort with one objective", () => {
    expect(rank([[1], [3], [1], [2], [3]])).toEqual([1, 4, 3, 0, 2]);
  });
});

describe("genomes", () => {
  test.each([0, 2])("stay sound through crossover and mutation from %i links, and share numbers", (firstLinks) => {
    const { mutator, random } = nursery({ firstLinks, addLink: 0.9, addNode: 0.5, toggleLink: 0.5, weightPower: 10 });
    let genomes = Array.from({ length: 10 }, () => mutator.create());
    const genes = new Map();
    for (let generation = 0; generation < 30; generation++) {
      genomes = genomes.map((genome) => mutator.mutate(cross(genome, pick(genomes, random), random)));
      for (const genome of genomes) {
        expect(isSound(GENOME.parse(genome), FRAME)).toBe(true);
        compileGraph(express(genome, FRAME), FRAME.inputs, FRAME.outputs);
        for (const { from, to, innovation } of genome.links)
          genes.set(`${innovation}:${from}>${to}`, [innovation, `${from}>${to}`]);
      }
    }
    for (const part of [0, 1]) expect(new Set([...genes.values()].map((gene) => gene[part])).size).toBe(genes.size);
    expect(Math.min(...genomes.map(({ nodes }) => nodes.length))).toBeGreaterThan(FRAME.outputs + 3);
  });

  test("keep the numbers of living genes in the next generation", () => {
    const { mutator } = nursery({ addNode: 1 });
    const genome = mutator.mutate(mutator.create());
    const innovations = new Innovations(100, [genome]);
    const { id, splits } = genome.nodes.at(-1);
    for (const { from, to, innovation } of genome.links) expect(innovations.link(from, to)).toBe(innovation);
    expect([innovations.node(splits), innovations.node(99), innovations.link(0, 100)]).toEqual([id, 100, 101]);
  });

  test("compute the same after gaining a node", () => {
    const { mutator } = nursery({ ...NO_CHANGE, addNode: 1 });
    const parent = mutator.create();
    const graphs = [parent, mutator.mutate(parent)].map((genome) => express(genome, FRAME));
    const [before, after] = graphs.map((graph) => compileGraph(graph, 3, 2).run(Float32Array.of(0.5, -1, 0.25), 0));
    expect(graphs.map(({ nodes }) => nodes.length)).toEqual([2, 3]);
    expect(after).toEqual(before);
  });

  test("take the fitter parent's structure, and shared genes from either", () => {
    const random = roundRandom(1, 0);
    const children = Array.from({ length: 40 }, () =>
      cross(weighing({ 1: 1, 2: 1, 4: 1 }), weighing({ 1: 2, 3: 2, 4: 2 }), random),
    );
    const kinds = new Set(children.map(({ links }) => links.map(({ weight }) => weight).join("")));
    expect([...kinds].sort()).toEqual(["111", "112", "211", "212"]);
  });
});

describe("species", () => {
  const [near, nearer, far] = [
    { 1: 0, 2: 0 },
    { 1: 0, 2: 1 },
    { 3: 0, 4: 0 },
  ].map(weighing);
  const rankedAt = (merit, ...genomes) => genomes.map((genome, place) => ({ genome, place, merit }));
  const placesIn = (groups) => groups.map(({ members }) => members.map(({ place }) => place));

  test("part genomes by their genes and weights, up to a number of species", () => {
    expect([near, nearer, far].map((genome) => distance(near, genome))).toEqual([0, 0.2, 2]);
    const parted = (threshold, most) =>
      placesIn(speciate(rankedAt(0, near, far, nearer), [], threshold, most, () => 0));
    expect(parted(1, 8)).toEqual([[0, 2], [1]]);
    expect(parted(0.1, 8)).toEqual([[0], [1], [2]]);
    expect(parted(0.1, 2)).toEqual([[0, 2], [1]]);
    expect([3, 4, 5].map((count) => Math.sign(adaptThreshold(1, count, 4) - 1))).toEqual([-1, 0, 1]);
  });

  test("end when they stagnate, unless they have an elite", () => {
    const settings = SETTINGS.parse({ stagnation: 2, elites: 1 });
    let [known, ids] = [[], 0];
    const survivors = [1, 1, 2, 2, 2].map((merit) => {
      known = thriving(
        speciate(rankedAt(merit, near, far), known, 1, 8, () => ids++),
        settings,
      ).map(({ species }) => species);
      return known.map(({ id }) => id).join();
    });
    expect(survivors).toEqual(["0,1", "0,1", "0,1", "0,1", "0"]);
  });

  test("share out a whole population", () => {
    const weights = fc.array(fc.double({ min: 0.001, max: 1, noNaN: true }), { minLength: 1 });
    const total = (values) => values.reduce((a, b) => a + b);
    const property = fc.property(fc.nat(200), weights, (size, shares) => {
      const counts = apportion(size, shares);
      expect(total(counts)).toBe(size);
      for (const [at, count] of counts.entries()) {
        expect(Math.abs(count - (size * shares[at]) / total(shares))).toBeLessThanOrEqual(1);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test("pass on the elites, and breed from their best members alone, the better species more", () => {
    const { settings, mutator, random } = nursery({
      ...NO_CHANGE,
      population: 40,
      elites: 2,
      survival: 0.1,
      crossover: 0,
    });
    const ranked = rankedAt(0, ...Array.from({ length: 20 }, () => mutator.create()));
    const groups = [ranked.slice(10), ranked.slice(0, 10)].map((members) => ({ members }));
    const places = breed(groups, settings, mutator, random).map((child) =>
      ranked.findIndex(({ genome }) => JSON.stringify(genome) === JSON.stringify(child)),
    );
    expect(places).toEqual([0, 1, ...Array(5).fill(10), ...Array(33).fill(0)]);
  });
});
