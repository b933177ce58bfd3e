import { mergeConfig } from "../../core/config.js";
import { ATTEMPTS, type DrillSuite } from "../../core/drills.js";
import type { ConfigInput } from "../../core/game.js";
import { suiteSeeds } from "../../core/suite.js";
import { checkPolicyCount, type Plan } from "../plan.js";
import { lineupOf, type SuiteRequest } from "./plan.js";

/** The blocks of seeds from here on are the drills', one each. */
const FIRST_BLOCK = 900;

/** A scenario for each attempt, drill by drill. */
export function planDrills({ game, suite, policies, config = {} }: SuiteRequest<DrillSuite>): Plan {
  checkPolicyCount(policies);
  const seeds = suite.drills.flatMap((_, at) => suiteSeeds(FIRST_BLOCK + at, ATTEMPTS));
  const scenarios = suite.drills.flatMap((drill) =>
    Array.from({ length: ATTEMPTS }, (_, attempt) => ({
      map: null,
      case: drill.name,
      stepLimit: drill.ticks,
      config: mergeConfig(drill.scene(attempt), config) as ConfigInput,
    })),
  );
  const lineups = suite.drills.map((drill, at) => {
    const { agentCount } = game.shape(game.resolveConfig(scenarios[at * ATTEMPTS].config));
    return policies.map((spec, policy) => lineupOf(drill, agentCount, spec, policy));
  });
  // A policy that hangs in its first few episodes is given up, so those must not all be of one drill.
  const isLater = (scenario: number): number => Math.sign(scenario % ATTEMPTS);
  const tasks = [...scenarios.keys()]
    .sort((a, b) => isLater(a) - isLater(b))
    .flatMap((scenario, trial) =>
      lineups[Math.floor(scenario / ATTEMPTS)].map((lineup) => ({ scenario, seed: seeds[scenario], lineup, trial })),
    );
  return { game, drills: suite, policies, scenarios, seeds, tasks, keepsReplays: true };
}
