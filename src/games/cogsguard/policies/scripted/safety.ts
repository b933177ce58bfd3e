// How much hp each role keeps in hand. The specification sets these margins, so the skills' own are not used.
import { Gear } from "../../vocabulary.js";
import { canReturnFrom, HP_BUFFER, mustReturn } from "../common/cover.js";
import type { Agent } from "./agent.js";
import type { ScriptedTeam } from "./coordinator.js";

const MINER_HP_BUFFER = 5;

function bufferOf({ role }: Agent): number {
  return role === Gear.Miner ? MINER_HP_BUFFER : HP_BUFFER;
}

/** Whether the agent can go to a cell that the present search has listed, and get back. */
export function isSafe(team: ScriptedTeam, agent: Agent, cell: number): boolean {
  return canReturnFrom(team, agent, cell, bufferOf(agent));
}

export function isInDanger(team: ScriptedTeam, agent: Agent): boolean {
  return mustReturn(team, agent, bufferOf(agent));
}
