import type { Policy, PolicyDefinition, PolicySetup } from "../../core/policy.js";
import { Random, Stream } from "../../core/random.js";
import { agentsOf } from "../../core/sides.js";
import { findEncoding, outputCount } from "../../networks/encodings.js";
import { compileGraph, type GraphData } from "../../networks/graph-network.js";
import { controlOf, playNetwork } from "../../networks/trained-policy.js";
import { type Env, make } from "../../runtime/env.js";
import { viewsOf } from "../../runtime/policy-inputs.js";
import { playBySkills } from "../../runtime/skill-policy.js";
import type { Experiment } from "../algorithm.js";
import { type Lineup, type Meeting, meetingsOf } from "../opponents/lineup.js";
import { playMatch } from "../opponents/match.js";
import type { StartPlayers } from "../opponents/players.js";
import { recent } from "../recent.js";
import { type VariedStage, variedStages } from "../variants.js";
import type { Settings } from "./settings.js";

/** The objective that every game has. */
export const SCORE = "score";

/** How networks are to be tried. */
export interface Terms {
  /** An index of the run's stages. */
  readonly stage: number;
  readonly encoding: string;
  readonly temperature: number;
  readonly objectives: readonly string[];
}

/** All that chance decides of an episode. */
export interface Draw {
  readonly seed: number;
  /** An index of the stage's variants. */
  readonly variant: number;
  /** Against rivals. */
  readonly lineup?: Lineup;
}

/** Every network is to play every episode. It is plain JSON data, and with the run's plan it decides the results. */
export interface Trial extends Terms {
  readonly networks: readonly GraphData[];
  readonly episodes: readonly Draw[];
}

/** One episode of one network. The score and the objectives are means over its agents. */
export interface Fitness {
  readonly score: number;
  readonly objectives: readonly number[];
  /** Agent-steps. */
  readonly steps: number;
  readonly meetings?: readonly Meeting[];
}

/** By network, then by episode. */
export type TrialResult = Fitness[][];

function outcomeOf({ simulation, tick }: Env, agents: readonly number[], names: readonly string[]): Fitness {
  const readings = agents.map(
    (agent): Record<string, number> => ({ ...simulation.objectives?.(agent), [SCORE]: simulation.score(agent) }),
  );
  const mean = (name: string): number => readings.reduce((sum, reading) => sum + reading[name], 0) / agents.length;
  return { score: mean(SCORE), objectives: names.map(mean), steps: tick * agents.length };
}

function definitionOf({ game, config, shape }: Env, graph: GraphData, terms: Terms): PolicyDefinition {
  const encoding = findEncoding(game, terms.encoding);
  const layout = encoding.layout(config, shape);
  const network = compileGraph(graph, layout.inputs.length, outputCount(layout));
  const create = (setup: PolicySetup): Policy => playNetwork(network, encoding, terms.temperature, setup);
  return { name: "genome", about: "", ...controlOf(game, encoding.name), create };
}

function playAlone(env: Env, definition: PolicyDefinition, seed: number, objectives: readonly string[]): Fitness {
  const { config, shape } = env;
  const agents = agentsOf(env.agentCount);
  const { observations, masks } = viewsOf(env, agents);
  const random = new Random().seed(seed, Stream.Policy);
  // As in any episode, a policy is not shown the map.
  const setup = { config: { ...config, map: null }, shape, agents, params: undefined, state: undefined, random };
  env.reset(seed);
  const policy = definition.control === "skills" ? playBySkills(env, definition, setup) : definition.create(setup);
  while (!env.terminated && !env.truncated) env.step(policy.act(observations, masks) as Int32Array);
  return outcomeOf(env, agents, objectives);
}

/** The stages that a run plays. */
export function stagesFor(experiment: Experiment, { variants, curriculum }: Settings): VariedStage[] {
  return variedStages(experiment, "neat", variants).slice(curriculum ? 0 : -1);
}

/** A function that plays any trial of a run, on any thread or machine. */
export function trialPlayer(
  experiment: Experiment,
  settings: Settings,
  start: StartPlayers,
): (trial: Trial) => Promise<TrialResult> {
  const stages = stagesFor(experiment, settings);
  const envs = recent<Env>();

  function envOf({ stage }: Terms, { variant }: Draw): Env {
    const { config, stepLimit } = stages[stage].variants()[variant];
    return envs(`${stage} ${variant}`, () => make(experiment.game, config, { stepLimit }));
  }

  async function play(learner: PolicyDefinition, terms: Terms, episode: Draw): Promise<Fitness> {
    const { seed, lineup } = episode;
    const env = envOf(terms, episode);
    if (lineup === undefined) return playAlone(env, learner, seed, terms.objectives);
    const { sides } = stages[terms.stage].variants()[episode.variant];
    await playMatch(env, start, { seed, sides, lineup, learner, isWhole: false });
    const outcome = outcomeOf(env, sides[lineup.indexOf(null)].agents, terms.objectives);
    return { ...outcome, meetings: meetingsOf(env.simulation, sides, lineup) };
  }

  return async (trial) => {
    const result: TrialResult = trial.networks.map(() => []);
    for (const [at, graph] of trial.networks.entries()) {
      const learner = definitionOf(envOf(trial, trial.episodes[0]), graph, trial);
      for (const episode of trial.episodes) result[at].push(await play(learner, trial, episode));
    }
    return result;
  };
}
