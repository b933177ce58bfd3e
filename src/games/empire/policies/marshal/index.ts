import { z } from "zod";
import type { PolicyDefinition } from "../../../../core/policy.js";
import type { EmpireConfig } from "../../config/schema.js";
import { worldOf } from "../../state/world.js";
import { MOST_BUDGET, Planner } from "./planner.js";

const DEFAULT_BUDGET = 100;

const params = z.strictObject({
  budget: z
    .int()
    .min(0)
    .max(MOST_BUDGET)
    .default(DEFAULT_BUDGET)
    .describe("Steps that each seat may simulate for each step that it plays. With 0 it does not look ahead."),
});

export const marshal: PolicyDefinition<EmpireConfig, z.output<typeof params>> = {
  name: "marshal",
  about: "Our planner: aims its actions, and plays out futures to choose its plan.",
  params,
  readsState: true,
  ignoresObservations: true,
  create({ state, agents, params: { budget }, random }) {
    const world = worldOf(state);
    const planners = agents.map(
      (agent) => new Planner(world, world.seats[world.rules.agentSeats[agent]], budget, random),
    );
    return {
      act: () => planners.map((planner) => planner.act()),
      notes: () => planners.map((planner) => planner.note()),
    };
  },
};
