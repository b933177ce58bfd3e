import { InputError, quote } from "../../core/errors.js";
import type { Action } from "../../core/game.js";
import type { Env } from "../../runtime/env.js";
import { OrderReader } from "../../runtime/orders.js";
import { policySetup, viewsOf } from "../../runtime/policy-setup.js";
import type { Role } from "./cast.js";

/** A teammate, opponent or teacher threw, or gave something that is not an action for each of its agents. */
class PlayerError extends Error {
  override readonly name = "PolicyError";

  constructor({ definition }: Role, { tick, seed }: Env, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : `It threw ${quote(cause)}.`;
    super(`The policy ${quote(definition.name)} failed at step ${tick} of seed ${seed}: ${reason}`, { cause });
  }
}

/** Writes a policy's checked choice for the env's present state into its agents' places. */
export type Player = (actions: Action[]) => Promise<void>;

/** Starts a policy for the env's present episode. */
export function createPlayer(env: Env, role: Role): Player {
  const { definition, agents } = role;
  const { observations, masks } = viewsOf(env, agents);
  const checker = new OrderReader(env.shape, [env.simulation]);
  try {
    const policy = definition.create(policySetup(env, definition, agents));
    return async (actions) => {
      try {
        const decision = await policy.act(observations, masks);
        if (decision?.length !== agents.length) {
          throw new Error(`It must return a list of one action for each agent that it plays (${agents.length}).`);
        }
        for (const [at, agent] of agents.entries()) actions[agent] = decision[at];
        checker.read(actions);
      } catch (error) {
        throw new PlayerError(role, env, error);
      }
    };
  } catch (error) {
    throw error instanceof InputError ? error : new PlayerError(role, env, error);
  }
}
