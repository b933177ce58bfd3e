// The teams that fill target counts of each role, without vibes.

import { junctionsOf } from "../../skills/team.js";
import { Gear, Kind, Owner } from "../../vocabulary.js";
import type { Agent, Role } from "./agent.js";
import { knows, others, type ScriptedTeam, structuresSeen } from "./coordinator.js";
import { SMALL_TEAM } from "./lineup.js";
import type { Strategy } from "./play.js";

const EARLY_GAME_STEPS = 80;
/** In the early game, everyone scouts until the hub and this many buildings are known. */
const EARLY_STRUCTURES = 6;
/** A team of this size has a second scout in the early game. */
const LARGE_TEAM = 8;
const MIN_MINERS = 4;
/** An agent keeps a place that it has taken for at least this many steps. */
const ROLE_HOLD_STEPS = 120;
/** Wombo pushes until it holds this many junctions. */
const TARGET_ALIGNED_JUNCTIONS = 2;

/** The roles that a team wants, one entry for each agent, the most urgent first. */
type Places = (team: ScriptedTeam) => readonly Role[];

function times(count: number, role: Role): Role[] {
  return Array<Role>(count).fill(role);
}

function generalistPlaces(team: ScriptedTeam): Role[] {
  const size = team.members.length;
  return [
    ...times(junctionsOf(team, Owner.Clips).length > 0 ? 2 : 1, Gear.Scrambler),
    ...times(junctionsOf(team, Owner.Neutral).length > 0 ? 2 : 1, Gear.Aligner),
    ...times(team.tick < EARLY_GAME_STEPS && size >= LARGE_TEAM ? 2 : 1, Gear.Scout),
    ...times(Math.max(MIN_MINERS, Math.floor(size / 2)), Gear.Miner),
  ];
}

/** The miners come early in the list, so that no team is too small to keep them. */
function womboPlaces(team: ScriptedTeam): Role[] {
  const core = [Gear.Scrambler, Gear.Aligner, ...times(MIN_MINERS, Gear.Miner)];
  if (junctionsOf(team, Owner.Cogs).length < TARGET_ALIGNED_JUNCTIONS) {
    return [...core, Gear.Scout, Gear.Scrambler, Gear.Aligner, Gear.Scout];
  }
  const rest = generalistPlaces(team);
  for (const role of core) rest.splice(rest.indexOf(role), 1);
  return [...core, ...rest];
}

/** Its own role if that is still wanted, or else the first place that the others leave open. */
function choosePlace(team: ScriptedTeam, agent: Agent, placesOf: Places): Role {
  const size = team.members.length;
  const places = (size <= SMALL_TEAM.length ? SMALL_TEAM : placesOf(team)).slice(0, size);
  const isOpen = (role: Role): boolean => others(team, agent, role) < places.filter((place) => place === role).length;
  if (isOpen(agent.role)) return agent.role;
  const open = places.find(isOpen);
  return (
    open ?? (junctionsOf(team, Owner.Neutral).length > 0 || agent.role === Gear.Aligner ? Gear.Aligner : Gear.Miner)
  );
}

function knowsTooLittle(team: ScriptedTeam): boolean {
  return team.tick < EARLY_GAME_STEPS && (!knows(team, Kind.Hub) || structuresSeen(team) < EARLY_STRUCTURES);
}

function quotaStrategy(placesOf: Places): Strategy {
  const placed = new Set<Agent>();
  return {
    coversForMiners: true,
    direct(team, agent) {
      if (placed.has(agent)) {
        const maySwitch = agent.isIdle && team.tick - agent.roleSince >= ROLE_HOLD_STEPS;
        if (maySwitch) agent.takeRole(choosePlace(team, agent, placesOf), team.tick);
      } else if (knowsTooLittle(team)) {
        agent.takeRole(Gear.Scout, team.tick);
      } else {
        agent.takeRole(choosePlace(team, agent, placesOf), team.tick);
        placed.add(agent);
      }
      return undefined;
    },
  };
}

export function generalistStrategy(): Strategy {
  return quotaStrategy(generalistPlaces);
}

export function womboStrategy(): Strategy {
  return quotaStrategy(womboPlaces);
}
