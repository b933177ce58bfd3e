import type { ConfigInput, Game } from "../../core/game.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../core/policy.js";
import { Random, Stream } from "../../core/random.js";
import { sidesOf } from "../../core/sides.js";
import { findEncoding, outputCount } from "../../networks/encodings.js";
import { compileGraph, type GraphData } from "../../networks/graph-network.js";
import { controlOf, playNetwork } from "../../networks/trained-policy.js";
import { type Env, make } from "../../runtime/env.js";
import { viewsOf } from "../../runtime/policy-inputs.js";
import { playBySkills } from "../../runtime/skill-policy.js";
import { type Lineup, type Meeting, meetingsOf } from "../opponents/lineup.js";
import { playMatch } from "../opponents/match.js";
import type { StartPlayers } from "../opponents/players.js";

/** The objective that every game has. */
export const SCORE = "score";

/** How networks are to be tried. */
export interface Terms {
  readonly config: ConfigInput;
  readonly stepLimit?: number;
  readonly encoding: string;
  readonly temperature: number;
  readonly objectives: readonly string[];
}

/** Every network is to play every seed. It is plain JSON data, and with the game it decides the results. */
export interface Trial extends Terms {
  readonly networks: readonly GraphData[];
  readonly seeds: readonly number[];
  /** Against rivals: one for each seed. */
  readonly lineups?: readonly Lineup[];
}

/** One episode of one network. The score and the objectives are means over its agents. */
export interface Fitness {
  readonly score: number;
  readonly objectives: readonly number[];
  /** Agent-steps. */
  readonly steps: number;
  readonly meetings?: readonly Meeting[];
}

/** By network, then by seed. */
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

function play(env: Env, trial: Trial): TrialResult {
  const { config, shape } = env;
  const agents = Array.from({ length: env.agentCount }, (_, agent) => agent);
  const { observations, masks } = viewsOf(env, agents);
  // As in any episode, a policy is not shown the map.
  const setup = { config: { ...config, map: null }, shape, agents, params: undefined, state: undefined };
  return trial.networks.map((graph) => {
    const definition = definitionOf(env, graph, trial);
    return trial.seeds.map((seed) => {
      const random = new Random().seed(seed, Stream.Policy);
      env.reset(seed);
      const policy =
        definition.control === "skills"
          ? playBySkills(env, definition, { ...setup, random })
          : definition.create({ ...setup, random });
      while (!env.terminated && !env.truncated) env.step(policy.act(observations, masks) as Int32Array);
      return outcomeOf(env, agents, trial.objectives);
    });
  });
}

async function playRivals(
  env: Env,
  trial: Trial,
  lineups: readonly Lineup[],
  start: StartPlayers,
): Promise<TrialResult> {
  const sides = sidesOf(env.game, env.config);
  const result: TrialResult = trial.networks.map(() => []);
  for (const [at, graph] of trial.networks.entries()) {
    const learner = definitionOf(env, graph, trial);
    for (const [episode, lineup] of lineups.entries()) {
      await playMatch(env, start, { seed: trial.seeds[episode], sides, lineup, learner, isWhole: false });
      const outcome = outcomeOf(env, sides[lineup.indexOf(null)].agents, trial.objectives);
      result[at].push({ ...outcome, meetings: meetingsOf(env.simulation, sides, lineup) });
    }
  }
  return result;
}

/** A function that plays any trial of a game, on any thread or machine. It keeps its last env to save making one. */
export function trialPlayer(game: Game, start: StartPlayers): (trial: Trial) => TrialResult | Promise<TrialResult> {
  let last: { readonly key: string; readonly env: Env } | undefined;
  return (trial) => {
    const { config, stepLimit } = trial;
    const key = JSON.stringify([config, stepLimit]);
    if (last?.key !== key) last = { key, env: make(game, config, { stepLimit }) };
    return trial.lineups ? playRivals(last.env, trial, trial.lineups, start) : play(last.env, trial);
  };
}
