import type { Arena, Game, GameConfig } from "../../core/game.js";
import { Env } from "../../runtime/env.js";
import type { EnvOptions } from "../../runtime/environment.js";

/** An env for each simulation of an arena. They go their own ways, and yet their outputs lie side by side. */
export function envsIn(arena: Arena, game: Game, config: GameConfig, options: EnvOptions): Env[] {
  const shape = game.shape(config);
  return arena.simulations.map((simulation, at) => {
    const share = <Output extends Uint8Array | Float32Array>(output: Output): Output => {
      const size = output.length / arena.simulations.length;
      return output.subarray(at * size, (at + 1) * size) as Output;
    };
    const lodger: Game = {
      ...game,
      resolveConfig: (input) => (input === config ? config : game.resolveConfig(input)),
      shape: () => shape,
      createArena: () => ({
        simulations: [simulation],
        observations: share(arena.observations),
        masks: share(arena.masks),
        rewards: share(arena.rewards),
      }),
    };
    return new Env(lodger, config, options);
  });
}
