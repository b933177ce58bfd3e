import { noop } from "../core/basic-policies.js";
import type { PolicyDefinition } from "../core/policy.js";
import { agentsOf } from "../core/sides.js";
import { type Group, groupsOf } from "../runtime/groups.js";

/** Who plays one episode. An entrant is an index of `specs`. */
export interface Seating {
  /** One or two. The episode's score is the first's. */
  readonly specs: readonly string[];
  /** The entrant of each agent, or `IDLE`. */
  readonly seats: readonly number[];
  /** In a match, the agents of each side. Sides share no memory. */
  readonly sides?: readonly (readonly number[])[];
}

/** In place of an entrant, for an agent that does nothing. */
export const IDLE = -1;

export function alone(spec: string, agentCount: number): Seating {
  return { specs: [spec], seats: Array(agentCount).fill(0) };
}

/** A match in which one entrant plays, and the other's agents are idle. */
export function walkover({ specs, seats, sides }: Seating, entrant: number): Seating {
  return { specs: [specs[entrant]], seats: seats.map((each) => (each === entrant ? 0 : IDLE)), sides };
}

/** A spec, which may be a mixed team, as it is read for a team of some size. */
export interface Team {
  readonly spec: string;
  readonly size: number;
}

export interface SeatedTeam extends Team {
  /** Those that the team stands for, in order, and those of them that it plays. */
  readonly places: readonly number[];
  readonly agents: readonly number[];
}

/** A mixed spec lists the agents of a side that is a team, and otherwise those of the whole game. */
export function teamsOf({ specs, seats, sides }: Seating): SeatedTeam[] {
  const all = agentsOf(seats.length);
  return (sides ?? [all]).flatMap((side) =>
    specs.flatMap((spec, entrant) => {
      const places = side.length > 1 ? side : all;
      const agents = side.filter((agent) => seats[agent] === entrant);
      return sides && agents.length === 0 ? [] : [{ spec, size: places.length, places, agents }];
    }),
  );
}

/** `lineupOf` gives the policy of each place of a team. */
export function groupsFor(seating: Seating, lineupOf: (team: SeatedTeam) => readonly PolicyDefinition[]): Group[] {
  const groups = teamsOf(seating).flatMap((team) =>
    groupsOf(
      team.agents.map((agent) => lineupOf(team)[team.places.indexOf(agent)]),
      team.agents,
    ),
  );
  const idle = agentsOf(seating.seats.length).filter((agent) => seating.seats[agent] === IDLE);
  return [
    ...groups,
    ...groupsOf(
      idle.map(() => noop),
      idle,
    ),
  ].sort((a, b) => a.agents[0] - b.agents[0]);
}

/** Every team that some seatings need, once each. */
export function teamsIn(seatings: Iterable<Seating>): Team[] {
  const teams = [...new Set(seatings)].flatMap(teamsOf);
  return [...new Map(teams.map(({ spec, size }) => [`${size} ${spec}`, { spec, size }])).values()];
}
