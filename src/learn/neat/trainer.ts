import { InputError, quote } from "../../core/errors.js";
import type { WorkerPool } from "../../core/jobs.js";
import { mean } from "../../core/lists.js";
import { matchName, suggest } from "../../core/names.js";
import type { Random } from "../../core/random.js";
import { describeTrained, type TrainedPolicy } from "../../networks/trained-policy.js";
import type { Experiment, RoundReport, Trainer } from "../algorithm.js";
import { chooseEncoding } from "../control.js";
import { drawLineup, type Meeting, type Rival } from "../opponents/lineup.js";
import { roundRandom } from "../seeds.js";
import { checkVariants, drawVariant, type VariedStage } from "../variants.js";
import { breed, thriving } from "./breeding.js";
import { express, type NetworkShape } from "./genome.js";
import { Innovations } from "./innovations.js";
import { Mutator } from "./mutation.js";
import { frontsOf } from "./pareto.js";
import { type Contender, meanObjectives, race } from "./race.js";
import type { Settings } from "./settings.js";
import { adaptThreshold, type Group, speciate } from "./species.js";
import { checkState, firstState, type State } from "./state.js";
import { type Draw, SCORE, stagesFor, type Trial, type TrialResult } from "./trial.js";

const MOST_CANDIDATES = 3;
/** Random genomes share few genes, so without a limit each of the first would be a species of its own. */
const SPECIES_ALLOWANCE = 2;

function chooseObjectives({ game }: Experiment, wanted: readonly string[]): string[] {
  const known = [SCORE, ...(game.training?.objectives ?? [])];
  const chosen = wanted.map((given) => {
    const name = matchName(given, known);
    if (name !== undefined) return name;
    throw new InputError(`The game ${game.name} has no objective ${quote(given)}. ${suggest(given, known)}`);
  });
  return chosen.length === 0 ? known : [...new Set(chosen)];
}

export class NeatTrainer implements Trainer<State> {
  private readonly seed: number;
  private readonly settings: Settings;
  private readonly pool: WorkerPool<Trial, TrialResult>;
  private readonly stages: readonly VariedStage[];
  private readonly objectives: readonly string[];
  private readonly header: Omit<TrainedPolicy, "network">;
  private readonly sizes: NetworkShape;
  /** Replaced whole at the end of a generation, so that a failed one leaves it as it was. */
  private current: State;

  constructor(experiment: Experiment, settings: Settings, pool: WorkerPool<Trial, TrialResult>, state?: State) {
    const { game, config, seed } = experiment;
    const { elites, population, temperature } = settings;
    const shape = game.shape(config);
    if (shape.agentCount === 0) throw new InputError("The config has no agents, so there is nobody to train.");
    if (elites >= population) {
      throw new InputError(
        `The setting "elites" is ${elites}, which leaves no child in a population of ${population}.`,
      );
    }
    const encoding = chooseEncoding(game, { ...settings, encoding: state?.encoding ?? settings.encoding });
    this.seed = seed;
    this.settings = settings;
    this.pool = pool;
    this.stages = stagesFor(experiment, settings);
    this.objectives = chooseObjectives(experiment, settings.objectives);
    this.header = { ...describeTrained(game, encoding, config, shape), temperature };
    this.sizes = { inputs: this.header.inputs, outputs: this.header.actions + this.header.cues };
    if (state === undefined) checkVariants(experiment, encoding, this.stages);
    else checkState(state, this.sizes, settings, this.stages.length);
    this.current = state ?? firstState(encoding.name, this.sizes, settings, roundRandom(seed, 0));
  }

  async train(round: number, rivals?: readonly Rival[]): Promise<RoundReport & { meetings?: readonly Meeting[] }> {
    const { settings, objectives } = this;
    const { genomes, stage, encoding } = this.current;
    const { name, passMark } = this.stages[stage];
    const variants = this.stages[stage].variants();
    const random = roundRandom(this.seed, round);
    const networks = genomes.map((genome) => express(genome, this.sizes));
    const terms = { stage, encoding, temperature: settings.temperature, objectives };
    let turn = round;
    const draw = (seed: number): Draw => {
      const variant = drawVariant(variants, random);
      return { seed, variant, lineup: rivals && drawLineup(rivals, variants[variant].sides.length, turn++, random) };
    };
    const { standings, final } = await race(this.pool, terms, networks, settings, random, draw);
    const finalists = mean(final.map(({ score }) => score));
    const groups = this.advance(standings, finalists >= passMark && stage + 1 < this.stages.length, random);
    const outcomes = standings.flatMap((runner) => runner.outcomes);
    const champion = networks[standings[0].index];
    return {
      stage: name,
      episodes: outcomes.length,
      steps: outcomes.reduce((sum, { steps }) => sum + steps, 0),
      score: mean(outcomes.map(({ score }) => score)),
      figures: {
        finalists,
        hiddenNodes: champion.nodes.length - this.sizes.outputs,
        links: champion.nodes.reduce((sum, { links }) => sum + links.length, 0),
      },
      species: Object.fromEntries(groups.map(({ species, members }) => [species.id, members.length])),
      front: this.frontOf(standings),
      // Most genomes are far weaker than the best, so only the finalists tell which rivals are hard.
      ...(rivals && { meetings: final.flatMap(({ meetings = [] }) => meetings) }),
    };
  }

  candidates(): TrainedPolicy[] {
    const elites = this.current.genomes.slice(0, Math.min(MOST_CANDIDATES, this.settings.elites));
    return elites.map((genome) => ({ ...this.header, network: express(genome, this.sizes) }));
  }

  state(): State {
    return this.current;
  }

  /** Breeds the next generation, and returns the species of the one that has played. */
  private advance(standings: readonly Contender[], passed: boolean, random: Random): Group[] {
    const { settings, current } = this;
    const ranked = standings.map((runner, place) => ({
      genome: current.genomes[runner.index],
      place,
      merit: meanObjectives(runner).reduce((sum, value) => sum + value, 0),
    }));
    let { nextSpecies } = current;
    const most = settings.species === 1 ? 1 : SPECIES_ALLOWANCE * settings.species;
    const groups = speciate(ranked, current.species, current.threshold, most, () => nextSpecies++);
    const parents = thriving(groups, settings);
    const innovations = new Innovations(current.nextInnovation, current.genomes);
    const genomes = breed(parents, settings, new Mutator(this.sizes, settings, innovations, random), random);
    this.current = {
      ...current,
      stage: current.stage + Number(passed),
      genomes,
      // Records from an easier stage could never be broken.
      species: parents.map(({ species }) => (passed ? { ...species, record: null, stale: 0 } : species)),
      threshold: adaptThreshold(current.threshold, groups.length, settings.species),
      nextInnovation: innovations.next,
      nextSpecies,
    };
    return groups;
  }

  /** Among the finalists alone: the others played too few episodes to be compared with them. */
  private frontOf(standings: readonly Contender[]): Record<string, number>[] {
    const points = standings
      .filter(({ outcomes }) => outcomes.length === standings[0].outcomes.length)
      .map(meanObjectives);
    const named = (index: number) => Object.fromEntries(this.objectives.map((name, at) => [name, points[index][at]]));
    return frontsOf(points)[0].map(named);
  }
}
