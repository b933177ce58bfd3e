import { MAP_LIMITS } from "../config.js";
import type { World } from "../state/world.js";
import { Owner } from "../vocabulary.js";
import { act } from "./actions.js";
import { applyUpkeepAndAuras } from "./auras.js";
import { runClips } from "./clips.js";

/** The order in which agents act. It holds nothing between ticks. */
const order = new Uint8Array(MAP_LIMITS.agents);

/** Plays one tick. The action of agent `n` is `actions[first + n]`. */
export function playTick(world: World, actions: Int32Array, first: number): void {
  const { agents, territory } = world;
  world.tick++;
  runClips(world);

  world.chance.orderAgents(order, agents.length);
  for (let turn = 0; turn < agents.length; turn++) act(world, agents[order[turn]], actions[first + order[turn]]);

  for (let index = 0; index < agents.length; index++) applyUpkeepAndAuras(world, agents[index]);

  territory.holdForATick(Owner.Cogs);
  territory.holdForATick(Owner.Clips);
}
