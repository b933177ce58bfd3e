import type { Arena, Observations, Shape, Simulation } from "./game.js";
import { checkArenaSize } from "./layout.js";

/** One simulation's share of an arena's outputs, agent by agent. */
export type Outputs = Omit<Arena, "simulations">;

export function shareOf({ observations, masks, rewards }: Outputs, env: number, count: number): Outputs {
  const share = <All extends Observations>(all: All): All =>
    all.subarray((env * all.length) / count, ((env + 1) * all.length) / count) as All;
  return { observations: share(observations), masks: share(masks), rewards: share(rewards) };
}

/** The outputs of `count` simulations, in plain typed arrays. */
export function outputsOf(shape: Shape, count: number): Outputs {
  const { size, type } = shape.observation;
  const agents = count * shape.agentCount;
  const Entries = type === "uint8" ? Uint8Array : Float32Array;
  const bytesAnAgent = size * Entries.BYTES_PER_ELEMENT + shape.actions.length + Float32Array.BYTES_PER_ELEMENT;
  checkArenaSize(agents * bytesAnAgent, count);
  const observations = new Entries(agents * size);
  const masks = new Uint8Array(agents * shape.actions.length);
  const rewards = new Float32Array(agents);
  return { observations, masks, rewards };
}

/** An arena in plain typed arrays, for a game that lays out no memory of its own. */
export function arenaOf(shape: Shape, count: number, createSimulation: (outputs: Outputs) => Simulation): Arena {
  const outputs = outputsOf(shape, count);
  const simulations = Array.from({ length: count }, (_, env) => createSimulation(shareOf(outputs, env, count)));
  return { simulations, ...outputs };
}
