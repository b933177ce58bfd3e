import type { Kernel } from "../kernel/kernel.js";
import { Owner } from "../vocabulary.js";
import { runClips } from "./clips.js";

/** Plays one tick of one of the kernel's worlds. The action of agent `n` is `actions[first + n]`. */
export function playTick(kernel: Kernel, env: number, actions: Int32Array, first: number): void {
  const world = kernel.worlds[env];
  const agentCount = world.dimensions.agents;
  world.tick++;
  runClips(world);

  world.chance.orderAgents(kernel.order, agentCount);
  for (let agent = 0; agent < agentCount; agent++) kernel.actions[agent] = actions[first + agent];
  kernel.playAgents(env);

  world.territory.holdForATick(Owner.Cogs);
  world.territory.holdForATick(Owner.Clips);
}
