import { sampleMask } from "../../core/basic-policies.js";
import { Random, Stream } from "../../core/random.js";
import type { Env } from "../env.js";

/** Random actions: mostly ones that the mask allows, and some of any id. */
export function randomActions(env: Pick<Env, "masks" | "actionCount" | "rewards">, random: Random): number[] {
  const { masks, actionCount } = env;
  return Array.from(env.rewards, (_, agent) =>
    random.chance(20)
      ? random.below(actionCount)
      : sampleMask(masks.subarray(agent * actionCount, (agent + 1) * actionCount), random),
  );
}

/** Plays random actions until the episode ends or `steps` are taken, and returns them. */
export function playRandomly(
  env: Env,
  seed: number,
  steps = Number.POSITIVE_INFINITY,
  afterStep?: () => void,
): number[][] {
  const random = new Random().seed(seed, Stream.Policy);
  const played: number[][] = [];
  while (played.length < steps && !env.terminated && !env.truncated) {
    const actions = randomActions(env, random);
    env.step(actions);
    played.push(actions);
    afterStep?.();
  }
  return played;
}

/** All that a caller can see of an env, in a form that is quick to compare. */
export function outputsOf(env: Env): Record<string, unknown> {
  const text = (view: ArrayBufferView): string =>
    Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString("base64");
  const { seed, tick, terminated, truncated } = env;
  const [observations, masks, rewards] = [env.observations, env.masks, env.rewards].map(text);
  return { seed, tick, terminated, truncated, hash: env.hash(), observations, masks, rewards };
}
