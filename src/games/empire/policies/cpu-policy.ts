import type { Action } from "../../../core/game.js";
import { writeAction } from "../rules/targets.js";
import { Move } from "../rules/tick.js";
import { MemoryField } from "../state/fields.js";
import type { Seat } from "../state/seat.js";
import type { World } from "../state/world.js";
import { Act } from "../vocabulary.js";
import type { AnyCpu } from "./create-cpu.js";

/** Has a CPU play each agent's seat. Each gets a memory of its own, since a policy may not write to the state. */
export function cpuPolicy<Kind extends AnyCpu>(
  world: World,
  agents: readonly number[],
  create: (world: World, seat: Seat, memory: Int32Array) => Kind,
): { readonly cpus: readonly Kind[]; act(): Action[] } {
  const cpus = agents.map((agent) =>
    create(world, world.seats[world.rules.agentSeats[agent]], new Int32Array(MemoryField.Size)),
  );
  const move = new Move();
  const actions: Action[] = cpus.map(() => Act.Idle);
  return {
    cpus,
    act() {
      for (let index = 0; index < cpus.length; index++) {
        cpus[index].decide(move);
        actions[index] = move.action === Act.Idle ? Act.Idle : writeAction(world.board, move.action, move.aim);
      }
      return actions;
    },
  };
}
