import type { CentralState } from "../../../core/training.js";
import type { CogsGuardConfig } from "../config/schema.js";
import type { CogsGuardSimulation } from "../simulation.js";
import { ELEMENT_NAMES, GEAR_NAMES, Gear, Item, Kind } from "../vocabulary.js";
import { CENTRAL_STATE } from "./central-state.js";

/** What counts as 1 in an input. Larger amounts read as 1 too. */
const FULL = { stock: 100, cells: 64, hearts: 10, influence: 20, energy: 20, hp: 300, cargo: 44 };
const AGENT_INPUTS = ["south", "east", ...GEAR_NAMES, "hearts", "influence", "energy", "hp", "cargo"];

/**
 * What our own critic is told, then the time, the stock, and each agent's place from the hub and inventory. Its size does
 * not depend on the map, so episodes may differ in that.
 */
export function stateOf({ agents }: CogsGuardConfig): CentralState {
  const eachAgent = Array.from({ length: agents }, (_, agent) => AGENT_INPUTS.map((name) => `agent${agent}.${name}`));
  return {
    inputs: [...CENTRAL_STATE.inputs, "time", ...ELEMENT_NAMES.map((name) => `stock.${name}`), ...eachAgent.flat()],
    write(simulation: CogsGuardSimulation, to, first) {
      const { world } = simulation;
      const [hub = { row: 0, column: 0 }] = world.list(Kind.Hub);
      let at = first + CENTRAL_STATE.inputs.length;
      const put = (amount: number, full = 1): void => {
        to[at++] = Math.min(1, Math.max(-1, amount / full));
      };
      CENTRAL_STATE.write(simulation, to, first);
      put(world.tick, world.rules.maxSteps);
      for (let item = Item.Oxygen; item <= Item.Silicon; item++) put(world.stock.amount(item), FULL.stock);
      for (const agent of world.agents) {
        put(agent.row - hub.row, FULL.cells);
        put(agent.column - hub.column, FULL.cells);
        for (let gear = Gear.Aligner; gear <= Gear.Scout; gear++) put(+(agent.gear === gear));
        for (const name of ["hearts", "influence", "energy", "hp", "cargo"] as const) put(agent[name], FULL[name]);
      }
    },
  };
}
