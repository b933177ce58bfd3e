import { mergeConfig } from "../../core/config.js";
import { OptionError, option } from "../../core/errors.js";
import type { ConfigInput, Game } from "../../core/game.js";
import { agentsOf } from "../../core/sides.js";
import { type Suite, type SuiteCase, type SuiteTitle, versionedName } from "../../core/suite.js";
import { checkPolicyCount, type Lineup, type Plan } from "../plan.js";
import { alone } from "../seating.js";

/** The one config key that a user may give, since it changes what a policy is shown and nothing that happens. */
const FREE_KEY = "observation";

export interface SuiteRequest<Kind extends SuiteTitle = Suite> {
  readonly game: Game;
  readonly suite: Kind;
  readonly policies: readonly string[];
  /** The user's own keys, which have passed `checkBesideSuite`. */
  readonly config?: ConfigInput;
}

/** The refusal of something that would change a suite. */
function fixedBy(suite: SuiteTitle, ...what: OptionError["parts"]): OptionError {
  return new OptionError(
    ...what,
    ` would change the suite ${versionedName(suite)}, whose configs, seeds and other players are fixed so that results compare. Leave it out, or leave out `,
    option("suite"),
    ".",
  );
}

export function freeKeysOf(config: ConfigInput): ConfigInput {
  return Object.fromEntries(Object.entries(config).filter(([key]) => key === FREE_KEY));
}

/** Refuses whatever would change a suite. `given` names the user's options that choose seeds, maps or lineups. */
export function checkBesideSuite(suite: SuiteTitle, given: readonly string[], config: ConfigInput): void {
  if (given.length > 0) throw fixedBy(suite, option(given[0]));
  const key = Object.keys(config).find((each) => each !== FREE_KEY);
  if (key !== undefined) throw fixedBy(suite, `Of the config, only "${FREE_KEY}" is free to choose. The key "${key}"`);
}

export function lineupOf(
  { others }: Pick<SuiteCase, "others">,
  agentCount: number,
  spec: string,
  policy: number,
): Lineup {
  if (others === undefined) return { kind: "solo", policy, label: spec, ...alone(spec, agentCount) };
  const seats = agentsOf(agentCount).map((agent) => Number(agent >= agentCount - others.count));
  const label = `${spec} with ${others.count} of ${others.spec}`;
  return { kind: "solo", policy, label, specs: [spec, others.spec], seats };
}

/** A scenario for each case. All cases advance together, so that an evaluation that is cut short has some of each. */
export function planSuite({ game, suite, policies, config = {} }: SuiteRequest): Plan {
  checkPolicyCount(policies);
  const scenarios = suite.cases.map((each) => ({
    map: null,
    case: each.name,
    config: mergeConfig(each.config, config) as ConfigInput,
  }));
  const trials = suite.cases.flatMap((each, scenario) => {
    const { agentCount } = game.shape(game.resolveConfig(scenarios[scenario].config));
    const lineups = policies.map((spec, policy) => lineupOf(each, agentCount, spec, policy));
    return each.seeds.map((seed, at) => ({ scenario, seed, lineups, progress: at / each.seeds.length }));
  });
  const tasks = trials
    .toSorted((a, b) => a.progress - b.progress)
    .flatMap(({ scenario, seed, lineups }, trial) => lineups.map((lineup) => ({ scenario, seed, lineup, trial })));
  return { game, suite, policies, scenarios, seeds: trials.map(({ seed }) => seed), tasks };
}
