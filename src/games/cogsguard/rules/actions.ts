import { type Agent, FAILED } from "../state/agent.js";
import { Tally } from "../state/fields.js";
import type { World } from "../state/world.js";
import { Act, COLUMN_STEP, Kind, ROW_STEP } from "../vocabulary.js";
import { bump } from "./bumps.js";
import { changeEnergy } from "./inventory.js";

function move(world: World, agent: Agent, direction: Act): boolean {
  const { rules, grid } = world;
  if (agent.energy < rules.moveEnergy) return false;
  const down = ROW_STEP[direction];
  const right = COLUMN_STEP[direction];
  const cell = agent.cell + down * world.stride + right;
  const kind: Kind = grid[cell];
  if (kind === Kind.Empty) {
    grid[agent.cell] = Kind.Empty;
    grid[cell] = Kind.Agent;
    agent.standAt(agent.row + down, agent.column + right, cell);
  } else if (kind === Kind.Wall || kind === Kind.Agent || !bump(world, agent, cell)) {
    return false;
  }
  changeEnergy(rules, agent, -rules.moveEnergy);
  return true;
}

export function act(world: World, agent: Agent, action: number): void {
  let succeeded = true;
  if (action >= Act.North && action <= Act.East) {
    succeeded = move(world, agent, action);
    agent.count(succeeded ? Tally.Moves : Tally.FailedMoves);
  } else if (action === Act.Noop) {
    agent.count(Tally.Noops);
  } else if (action >= Act.FirstVibe && action < Act.Count) {
    agent.vibe = action - Act.FirstVibe;
    agent.count(Tally.Vibes);
  } else {
    succeeded = false;
  }
  agent.lastAction = succeeded ? action : FAILED;
}

/**
 * Forbids the moves that must fail whatever teammates do: those without the energy, and those into a wall.
 * The other actions are always allowed, so their entries are set once, when the masks are made.
 */
export function writeMoveMasks({ agents, grid, stride, rules }: World, masks: Uint8Array, first: number): void {
  for (let index = 0; index < agents.length; index++) {
    const { cell, energy } = agents[index];
    const mask = (first + index) * Act.Count;
    const canPay = +(energy >= rules.moveEnergy);
    masks[mask + Act.North] = canPay & +(grid[cell - stride] !== Kind.Wall);
    masks[mask + Act.South] = canPay & +(grid[cell + stride] !== Kind.Wall);
    masks[mask + Act.West] = canPay & +(grid[cell - 1] !== Kind.Wall);
    masks[mask + Act.East] = canPay & +(grid[cell + 1] !== Kind.Wall);
  }
}
