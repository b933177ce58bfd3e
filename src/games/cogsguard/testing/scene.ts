import type { Env } from "../../../runtime/env.js";
import type { CogsGuardSimulation } from "../simulation.js";
import type { World } from "../state/world.js";

export function worldOf(env: Env): World {
  return (env.simulation as CogsGuardSimulation).world;
}
