import { BYTE_SCALE } from "../networks/encodings.js";
import type { EnvView } from "./env-view.js";

/** The facts that a central critic is given, the same for all agents of an env. */
export interface GlobalState {
  readonly names: readonly string[];
  write(env: EnvView, to: Float32Array, at: number): void;
}

/** A game that names no such facts gives every agent's observation, with bytes scaled to lie from 0 to 1. */
export function globalStateOf({ game, config, shape }: EnvView): GlobalState {
  const own = game.training?.state?.(config);
  if (own !== undefined) return { names: own.inputs, write: ({ simulation }, to, at) => own.write(simulation, to, at) };
  const { size, type } = shape.observation;
  const scale = type === "uint8" ? BYTE_SCALE : 1;
  return {
    names: Array.from({ length: shape.agentCount * size }, (_, at) => `agent${Math.floor(at / size)}[${at % size}]`),
    write({ observations }, to, first) {
      for (let at = 0; at < observations.length; at++) to[first + at] = observations[at] * scale;
    },
  };
}
