import type { ConfigInput } from "../../../../src/core/game.js";
import { type Env, make } from "../../../../src/runtime/env.js";

/** Games of CPUs on each size of map, and one with other numbers than the defaults. */
export const GAMES: readonly (readonly [name: string, config: ConfigInput, seed: number])[] = [
  ["small", { seats: ["easy", "easy"] }, 1],
  ["medium", { seats: ["medium", "hard", "easy"] }, 2],
  ["large", { seats: ["hard", "medium", "hard", "medium"] }, 3],
  [
    "retuned",
    {
      seats: ["medium", "medium"],
      happiness: { most: 3, perConflict: 4 },
      growth: { foodPerHead: 3 },
      improvements: { farm: { production: 1 }, mine: { food: 1, gold: 2 } },
      research: { gold: 1, science: 1 },
    },
    4,
  ],
];

export function started(config: ConfigInput, seed: number): Env {
  const env = make("empire", config);
  env.reset(seed);
  return env;
}

/** Yields after each tick, to the end, with every agent idle. */
export function* ticksOf(env: Env): Iterable<number> {
  while (!env.terminated) {
    env.step(new Array(env.agentCount).fill(0));
    yield env.tick;
  }
}
