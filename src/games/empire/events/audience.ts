import type { World } from "../state/world.js";

/** The agents that play some seats, for an event's `goodFor`, `badFor` and `alarms`. */
export function agentsIn({ rules }: World, ...seats: number[]): number[] {
  return seats.map((seat) => rules.agentSeats.indexOf(seat)).filter((agent) => agent >= 0);
}
