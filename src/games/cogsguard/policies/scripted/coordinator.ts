// What the agents of one party know together, and the roles that follow from it.
import { junctionsOf } from "../../skills/team.js";
import type { TeamOf } from "../../skills/teams.js";
import type { SkillTuning } from "../../skills/tuning.js";
import { Gear, KIND_NAMES, Kind, Owner } from "../../vocabulary.js";
import type { Agent, Role } from "./agent.js";

/** With fewer buildings known than this, the coordinator's spare agents scout. */
const ENOUGH_STRUCTURES = 10;

interface Tuning extends SkillTuning {
  /** Whether, in a party without miners, the other roles mine for their own gear and hearts. */
  readonly coversForMiners: boolean;
}

export type ScriptedTeam = TeamOf<Tuning, Agent>;

export function knows({ map }: ScriptedTeam, kind: Kind): boolean {
  return map.all(kind).length > 0;
}

export function structuresSeen({ map }: ScriptedTeam): number {
  return KIND_NAMES.reduce((sum, _, kind) => sum + map.all(kind).length, 0);
}

/** How many of an agent's teammates have a role. */
export function others({ members }: ScriptedTeam, agent: Agent, role: Role): number {
  return members.filter((other) => other !== agent && other.role === role).length;
}

/** The role that the team needs most from an agent: the first of ten rules that holds. */
export function chooseRole(team: ScriptedTeam, agent: Agent): Role {
  const scramblers = others(team, agent, Gear.Scrambler);
  const aligners = others(team, agent, Gear.Aligner);
  if (!knows(team, Kind.Hub) || !knows(team, Kind.Chest)) return Gear.Scout;
  if (others(team, agent, Gear.Scout) === 0) return Gear.Scout;
  if (others(team, agent, Gear.Miner) === 0) return Gear.Miner;
  if (!knows(team, Kind.Junction)) return Gear.Scout;
  if (scramblers === 0) return Gear.Scrambler;
  if (aligners === 0) return Gear.Aligner;
  if (junctionsOf(team, Owner.Clips).length > 0 && scramblers <= aligners) return Gear.Scrambler;
  if (junctionsOf(team, Owner.Neutral).length > 0) return Gear.Aligner;
  if (structuresSeen(team) < ENOUGH_STRUCTURES) return Gear.Scout;
  return Gear.Miner;
}
