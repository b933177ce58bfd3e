import { mergeConfig } from "../../core/config.js";
import { ATTEMPTS, type DrillSuite } from "../../core/drills.js";
import type { ConfigInput } from "../../core/game.js";
import { suiteSeeds } from "../../core/suite.js";
import { checkPolicyCount, type Lineup, type Plan } from "../plan.js";
import { alone } from "../seating.js";
import type { SuiteRequest } from "./plan.js";

/** The blocks of seeds from here on are the drills', one each. */
const FIRST_BLOCK = 900;

/** A scenario for each attempt, drill by drill. */
export function planDrills({
  game,
  suite,
  policies,
  config = {},
}: Omit<SuiteRequest, "suite"> & { readonly suite: DrillSuite }): Plan {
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
  const { agentCount } = game.shape(game.resolveConfig(scenarios[0].config));
  const lineups = policies.map(
    (spec, policy): Lineup => ({ kind: "solo", policy, label: spec, ...alone(spec, agentCount) }),
  );
  const tasks = seeds.flatMap((seed, at) => lineups.map((lineup) => ({ scenario: at, seed, lineup, trial: at })));
  return { game, drills: suite, policies, scenarios, seeds, tasks, keepsReplays: true };
}
