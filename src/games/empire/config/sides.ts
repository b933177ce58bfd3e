import type { ConfigInput, Side } from "../../../core/game.js";
import type { EmpireConfig } from "./schema.js";

/** By seat. */
export const SEAT_COLOURS: readonly string[] = ["Blue", "Orange", "Yellow", "Pink"];

/** Every seat plays for itself. */
export function sides({ seats }: EmpireConfig): Side[] {
  const names = (seats ?? []).flatMap((player, seat) =>
    player === "agent" ? `${SEAT_COLOURS[seat]} (seat ${seat})` : [],
  );
  return names.map((name, agent) => ({ name, agents: [agent] }));
}

export function allAgents(config: EmpireConfig): ConfigInput {
  return { ...config, seats: null, agents: config.seats?.length };
}

export function seatOfAgent({ seats }: EmpireConfig, agent: number): number {
  return (seats ?? []).flatMap((player, seat) => (player === "agent" ? seat : []))[agent];
}
