import type { Random } from "../../core/random.js";
import { cross } from "./crossover.js";
import type { Genome } from "./genome.js";
import { type Mutator, pick } from "./mutation.js";
import type { Settings } from "./settings.js";
import type { Group, Ranked } from "./species.js";

/** The species that may breed: those that still improve, and those with an elite. */
export function thriving(groups: readonly Group[], { stagnation, elites }: Settings): Group[] {
  return groups.filter(({ species, members }) => species.stale < stagnation || members[0].place < elites);
}

/** Whole numbers that add up to `total`, each within 1 of its share by weight. */
export function apportion(total: number, weights: readonly number[]): number[] {
  const sum = weights.reduce((a, b) => a + b, 0);
  let running = 0;
  let given = 0;
  return weights.map((weight) => {
    running += weight;
    const count = Math.round((total * running) / sum) - given;
    given += count;
    return count;
  });
}

/** The mean fitness of a species' parents, so that being many earns it nothing. Fitness falls steeply with place. */
function sharedFitness(parents: readonly Ranked[], population: number): number {
  const fitnessOf = ({ place }: Ranked): number => 1 / (place + population / 20);
  return parents.reduce((sum, parent) => sum + fitnessOf(parent), 0) / parents.length;
}

/** The next generation: the elites in their order, and then each species' children. */
export function breed(groups: readonly Group[], settings: Settings, mutator: Mutator, random: Random): Genome[] {
  const elites = groups
    .flatMap(({ members }) => members.filter(({ place }) => place < settings.elites))
    .sort((a, b) => a.place - b.place);
  const pools = groups.map(({ members }) => members.slice(0, Math.ceil(settings.survival * members.length) || 1));
  const fitnesses = pools.map((parents) => sharedFitness(parents, settings.population));
  const counts = apportion(settings.population - elites.length, fitnesses);
  const childOf = (parents: readonly Ranked[]): Genome => {
    const [fitter, other] = [pick(parents, random), pick(parents, random)].sort((a, b) => a.place - b.place);
    const crosses = random.fraction() < settings.crossover;
    return mutator.mutate(crosses ? cross(fitter.genome, other.genome, random) : fitter.genome);
  };
  const children = pools.flatMap((parents, at) => Array.from({ length: counts[at] }, () => childOf(parents)));
  return [...elites.map(({ genome }) => genome), ...children];
}
