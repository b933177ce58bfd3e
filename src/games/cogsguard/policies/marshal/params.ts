import { z } from "zod";
import { whole } from "../../../../core/config.js";

/** Counts of agents are for a team of ten, and scale with the team. */
export const params = z.strictObject({
  miners: whole(1, 10, 3, "Miners in ten agents, until the hearts for the whole map are paid for."),
  scouts: whole(0, 10, 0, "Scouts in ten agents, while the map is being explored."),
  scramblers: whole(1, 10, 1, "Scramblers in ten agents, while junctions are being taken."),
  guards: whole(1, 10, 3, "Scramblers in ten agents, once the map is taken."),
});

export type MarshalParams = z.output<typeof params>;
