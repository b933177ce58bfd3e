import { z } from "zod";
import type { PolicyDefinition } from "../../../../core/policy.js";
import type { EmpireConfig } from "../../config/schema.js";
import { worldOf } from "../../state/world.js";
import { cpuPolicy } from "../cpu-policy.js";
import { Expert } from "./expert.js";
import { STRATEGY_NAMES } from "./strategies.js";

const params = z.strictObject({
  strategy: z.enum(STRATEGY_NAMES).optional().describe("How it tries to win. Left out, each game draws one."),
});

export const expert: PolicyDefinition<EmpireConfig, z.output<typeof params>> = {
  name: "expert",
  about: "The expert CPU: rushes, booms, or races for land or technology.",
  params,
  readsState: true,
  ignoresObservations: true,
  create({ state, agents, params: { strategy }, random }) {
    const { cpus, act } = cpuPolicy(worldOf(state), agents, (world, seat, memory) => {
      const cpu = new Expert(world, seat, memory);
      cpu.reset(random.bits(), strategy);
      return cpu;
    });
    return { act, notes: () => cpus.map((cpu) => ({ role: cpu.strategy })) };
  },
};
