import type { Observations } from "../core/game.js";
import type { PolicyDefinition, PolicySetup } from "../core/policy.js";
import { Random, Stream } from "../core/random.js";
import type { Env } from "./env.js";

/** What some agents are given at each step. The arrays are views, which the env keeps current. */
export function viewsOf(env: Env, agents: readonly number[]): { observations: Observations[]; masks: Uint8Array[] } {
  const { size } = env.shape.observation;
  return {
    observations: agents.map((agent) => env.observations.subarray(agent * size, (agent + 1) * size)),
    masks: agents.map((agent) => env.masks.subarray(agent * env.actionCount, (agent + 1) * env.actionCount)),
  };
}

/** What a policy is told when it starts to play some agents in the env's present episode. */
export function policySetup(env: Env, { readsState }: PolicyDefinition, agents: readonly number[]): PolicySetup {
  return {
    // Copies, since the rules read the env's own and a policy may change what it is given.
    config: structuredClone(readsState ? env.config : { ...env.config, map: null }),
    shape: structuredClone(env.shape),
    agents: [...agents],
    params: undefined,
    random: new Random().seed(env.seed, Stream.Policy, agents[0]),
    state: readsState ? env.simulation.state : undefined,
  };
}
