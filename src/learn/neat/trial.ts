import type { ConfigInput, Game } from "../../core/game.js";
import type { Policy, PolicySetup } from "../../core/policy.js";
import { Random, Stream } from "../../core/random.js";
import { findEncoding, outputCount } from "../../networks/encodings.js";
import { compileGraph, type GraphData } from "../../networks/graph-network.js";
import { playNetwork } from "../../networks/trained-policy.js";
import { type Env, make } from "../../runtime/env.js";
import { viewsOf } from "../../runtime/policy-inputs.js";
import { playBySkills } from "../../runtime/skill-policy.js";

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
}

/** One episode of one network. The score and the objectives are means over the agents. */
export interface Fitness {
  readonly score: number;
  readonly objectives: readonly number[];
  /** Agent-steps. */
  readonly steps: number;
}

/** By network, then by seed. */
export type TrialResult = Fitness[][];

function outcomeOf({ simulation, agentCount, tick }: Env, names: readonly string[]): Fitness {
  const readings = Array.from(
    { length: agentCount },
    (_, agent): Record<string, number> => ({ ...simulation.objectives?.(agent), [SCORE]: simulation.score(agent) }),
  );
  const mean = (name: string): number => readings.reduce((sum, reading) => sum + reading[name], 0) / agentCount;
  return { score: mean(SCORE), objectives: names.map(mean), steps: tick * agentCount };
}

function play(env: Env, { networks, seeds, temperature, objectives, ...trial }: Trial): TrialResult {
  const { config, shape } = env;
  const encoding = findEncoding(env.game, trial.encoding);
  const layout = encoding.layout(config, shape);
  const agents = Array.from({ length: env.agentCount }, (_, agent) => agent);
  const { observations, masks } = viewsOf(env, agents);
  // As in any episode, a policy is not shown the map.
  const setup = { config: { ...config, map: null }, shape, agents, params: undefined, state: undefined };
  return networks.map((graph) => {
    const network = compileGraph(graph, layout.inputs.length, outputCount(layout));
    return seeds.map((seed) => {
      const random = new Random().seed(seed, Stream.Policy);
      const create = (given: PolicySetup): Policy => playNetwork(network, encoding, temperature, given);
      const definition = { name: "genome", about: "", readsFeatures: true, create };
      env.reset(seed);
      const policy =
        encoding.control === "skills"
          ? playBySkills(env, definition, { ...setup, random })
          : create({ ...setup, random });
      while (!env.terminated && !env.truncated) env.step(policy.act(observations, masks) as Int32Array);
      return outcomeOf(env, objectives);
    });
  });
}

/** A function that plays any trial of a game, on any thread or machine. It keeps its last env to save making one. */
export function trialPlayer(game: Game): (trial: Trial) => TrialResult {
  let last: { readonly key: string; readonly env: Env } | undefined;
  return (trial) => {
    const { config, stepLimit } = trial;
    const key = JSON.stringify([config, stepLimit]);
    if (last?.key !== key) last = { key, env: make(game, config, { stepLimit }) };
    return play(last.env, trial);
  };
}
