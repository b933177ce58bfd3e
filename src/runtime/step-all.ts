import type { Arena, Orders } from "../core/game.js";

/** Steps and observes every simulation of an arena. False if none is then over, or at `stepLimit`. */
export function stepAll(arena: Arena, orders: Orders, stepLimit: number): boolean {
  if (arena.stepAll) return arena.stepAll(orders, stepLimit);
  const { simulations } = arena;
  const agentCount = orders.ids.length / simulations.length;
  let hasEnding = false;
  for (let env = 0; env < simulations.length; env++) {
    const simulation = simulations[env];
    simulation.step(orders, env * agentCount);
    simulation.observe();
    hasEnding ||= simulation.over || simulation.tick >= stepLimit;
  }
  return hasEnding;
}
