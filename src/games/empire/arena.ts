import { outputsOf } from "../../core/arena.js";
import type { Arena, Orders, Shape } from "../../core/game.js";
import { checkArenaSize } from "../../core/layout.js";
import type { EmpireConfig } from "./config/schema.js";
import { createKernelArena } from "./kernel/kernel-simulation.js";
import { observationSpec } from "./observation/spec.js";
import { Rulebook } from "./rules/rulebook.js";
import { EmpireSimulation, sharedOf } from "./simulation.js";
import { ACTION_NAMES } from "./vocabulary.js";

/** Fewer envs than this are seldom stepped for speed alone, and start sooner without a kernel. */
const LEAST_KERNEL_ENVS = 8;
/** About what one world's views and caches take beside its table of paths. */
const WORLD_BYTES = 40_000;

/** The kernel has neither the board's planes nor the expert. */
function isForKernel({ observation, seats, agents }: EmpireConfig): boolean {
  return observation === "vector" && agents > 0 && !seats?.includes("expert");
}

export function shapeOf(config: EmpireConfig): Shape {
  return {
    agentCount: config.agents,
    actions: ACTION_NAMES,
    allowsUnknownActions: false,
    observation: observationSpec(config),
  };
}

export function createArena(config: EmpireConfig, count: number): Arena {
  const rules = new Rulebook(config);
  const shape = shapeOf(config);
  // An observer keeps a copy of its own.
  const observationBytes = 2 * shape.agentCount * shape.observation.size * Float32Array.BYTES_PER_ELEMENT;
  checkArenaSize(count * (observationBytes + WORLD_BYTES + rules.board.tileCount ** 2), count);
  if (count >= LEAST_KERNEL_ENVS && isForKernel(config)) return createKernelArena(rules, count);
  const shared = sharedOf(rules, outputsOf(shape, count));
  const { observations, masks, rewards, originals } = shared;
  const simulations = Array.from({ length: count }, (_, env) => new EmpireSimulation(shared, env));
  function stepAll(orders: Orders, stepLimit: number): boolean {
    let allGoOn = true;
    for (let env = 0; env < count; env++) if (!simulations[env].advance(orders, stepLimit)) allGoOn = false;
    observations.set(originals);
    return !allGoOn;
  }
  return { simulations, observations, masks, rewards, stepAll };
}
