import { z } from "zod";
import { BASIC_POLICIES } from "../../../core/basic-policies.js";
import type { Policy, PolicyDefinition, PolicySetup } from "../../../core/policy.js";
import { BASIC_DIFFICULTIES, type BasicDifficulty, type EmpireConfig } from "../config/schema.js";
import { worldOf } from "../state/world.js";
import { TEXT_POLICIES } from "../text/index.js";
import { trained } from "../training/trained.js";
import { AblatedCpu, FORGOABLE } from "./ablated-cpu.js";
import { Cpu } from "./cpu.js";
import { cpuPolicy } from "./cpu-policy.js";
import { expert } from "./expert/index.js";
import { marshal } from "./marshal/index.js";

const params = z.strictObject({
  without: z.enum(FORGOABLE).optional().describe("A building or unit that it does without."),
});
type Params = z.output<typeof params>;

const ABOUT: Readonly<Record<BasicDifficulty, string>> = {
  easy: "The easy CPU: expands slowly and rarely attacks.",
  medium: "The medium CPU: balances expansion and war.",
  hard: "The hard CPU: expands fast and attacks its weakest neighbour.",
};

function create(difficulty: BasicDifficulty, setup: PolicySetup<EmpireConfig, Params>): Policy {
  const { without } = setup.params;
  const { act } = cpuPolicy(worldOf(setup.state), setup.agents, (world, seat, memory) => {
    const cpu = without
      ? new AblatedCpu(world, seat, difficulty, memory, without)
      : new Cpu(world, seat, difficulty, memory);
    cpu.reset(setup.random.bits());
    return cpu;
  });
  return { act };
}

function definitionOf(difficulty: BasicDifficulty): PolicyDefinition<EmpireConfig, Params> {
  return {
    name: difficulty,
    about: ABOUT[difficulty],
    params,
    readsState: true,
    ignoresObservations: true,
    create: (setup) => create(difficulty, setup),
  };
}

export const POLICIES: readonly PolicyDefinition<EmpireConfig>[] = [
  ...BASIC_POLICIES,
  ...BASIC_DIFFICULTIES.map(definitionOf),
  expert,
  marshal,
  ...TEXT_POLICIES,
  trained,
];
