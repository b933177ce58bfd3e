import { runAll, type WorkerPool } from "../../core/jobs.js";
import { mean } from "../../core/lists.js";
import type { Random } from "../../core/random.js";
import type { GraphData } from "../../networks/graph-network.js";
import { TrainingError } from "../algorithm.js";
import { trainingSeed } from "../seeds.js";
import { rank } from "./pareto.js";
import type { Settings } from "./settings.js";
import type { Draw, Fitness, Terms, Trial, TrialResult } from "./trial.js";

const FIELD_DIVISOR = 3;
const EPISODE_FACTOR = 2;
/** Small trials let a worker that had short games take more. */
const TRIALS_A_WORKER = 12;
/** A worker has its next trial waiting, so that it never idles while a message travels. */
const TRIALS_IN_FLIGHT = 2;

export interface Contender {
  /** Its place in the list of networks. */
  readonly index: number;
  /** In the order of the generation's seeds. */
  readonly outcomes: Fitness[];
}

export interface Race {
  /** Best first. One that played more heats is ahead of one that played fewer. */
  readonly standings: readonly Contender[];
  /** The episodes of the last heat. No earlier choice was made on them, so luck does not flatter them. */
  readonly final: readonly Fitness[];
}

export function meanObjectives({ outcomes }: Contender): number[] {
  return outcomes[0].objectives.map((_, at) => mean(outcomes.map(({ objectives }) => objectives[at])));
}

/** Plays a trial in parts, each on the next worker that is free. Which worker plays a part changes no result. */
async function spread(pool: WorkerPool<Trial, TrialResult>, trial: Trial): Promise<TrialResult> {
  const partSize = Math.ceil(trial.networks.length / (pool.size * TRIALS_A_WORKER));
  const parts = Array.from({ length: Math.ceil(trial.networks.length / partSize) }, (_, part) => ({
    ...trial,
    networks: trial.networks.slice(part * partSize, (part + 1) * partSize),
  }));
  return (await runAll(pool, parts, TRIALS_IN_FLIGHT)).flat();
}

function checkFinite(outcomes: readonly Fitness[], names: readonly string[]): void {
  const broken = names.find((_, at) => outcomes.some(({ objectives }) => !Number.isFinite(objectives[at])));
  if (broken !== undefined) throw new TrainingError(`The game gave no finite number for the objective "${broken}".`);
}

/** Ranks networks in heats. All in a heat play the same fresh episodes, and only the leaders are worth more of them. */
export async function race(
  pool: WorkerPool<Trial, TrialResult>,
  terms: Terms,
  networks: readonly GraphData[],
  { episodes, heats, elites }: Settings,
  random: Random,
  draw: (seed: number) => Draw,
): Promise<Race> {
  const standings: Contender[] = networks.map((_, index) => ({ index, outcomes: [] }));
  let final: Fitness[] = [];
  let fieldSize = networks.length;
  for (let heat = 0, length = episodes; heat < heats; heat++, length *= EPISODE_FACTOR) {
    const field = standings.slice(0, fieldSize);
    const seeds = Array.from({ length }, () => trainingSeed(random));
    const trial = { ...terms, networks: field.map(({ index }) => networks[index]), episodes: seeds.map(draw) };
    const results = await spread(pool, trial);
    final = results.flat();
    checkFinite(final, terms.objectives);
    for (const [at, { outcomes }] of field.entries()) outcomes.push(...results[at]);
    // An elite is ahead of its equals until the end. Then they take over, so that genomes can drift across a plateau.
    if (heat === heats - 1) field.reverse();
    for (const [place, at] of rank(field.map(meanObjectives)).entries()) standings[place] = field[at];
    fieldSize = Math.max(elites, Math.ceil(fieldSize / FIELD_DIVISOR));
  }
  return { standings, final };
}
