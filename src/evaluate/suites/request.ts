// What the command line and Python both do with the name of a suite.
import { InputError, quote } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { type SuiteTitle, versionedName } from "../../core/suite.js";
import { counted } from "../../core/words.js";
import { findSuite, hasCases } from "../../games/suites.js";
import { TeamSizeError } from "../../runtime/policy-spec.js";
import type { Lineup, Plan } from "../plan.js";
import { planDrills } from "./drill-plan.js";
import { checkBesideSuite, planSuite, type SuiteRequest } from "./plan.js";

/** The spec of each agent of a team. */
type SpecsOfTeam = (game: Game, spec: string, agentCount: number) => string[];

export interface NamedSuite extends Omit<SuiteRequest, "suite"> {
  readonly name: string;
  /** The names of the user's options that choose seeds, maps or lineups. */
  readonly beside: readonly string[];
}

/** Whether every member of the policy's team would play. */
function fits(game: Game, { specs: [spec], seats }: Lineup, specsOfTeam: SpecsOfTeam): boolean {
  try {
    const members = specsOfTeam(game, spec, seats.length);
    return new Set(members.filter((_, agent) => seats[agent] === 0)).size === new Set(members).size;
  } catch (error) {
    if (error instanceof TeamSizeError) return false;
    throw error;
  }
}

function checkTeams({ game, tasks, scenarios }: Plan, suite: SuiteTitle, specsOfTeam: SpecsOfTeam): void {
  const own = ({ seats }: Lineup): number => seats.filter((entrant) => entrant === 0).length;
  const cases = new Map(tasks.map(({ lineup, scenario }) => [lineup, scenarios[scenario].case]));
  // The smallest first, since advice that fits it fits them all.
  const misfit = [...cases.keys()].sort((a, b) => own(a) - own(b)).find((each) => !fits(game, each, specsOfTeam));
  if (misfit === undefined) return;
  const advice =
    own(misfit) === 1
      ? "Give a single policy."
      : "Give each member a place among those, and the last member no count, as in a*3+b.";
  throw new InputError(
    `The team ${quote(misfit.specs[0])} does not fit the case ${cases.get(misfit)} of ${versionedName(suite)}, where it would play ${counted(own(misfit), "agent")}. ${advice}`,
  );
}

/** Refuses whatever would change the suite, or leave a member of a mixed team out of it. */
export function planNamedSuite({ name, beside, ...request }: NamedSuite, specsOfTeam: SpecsOfTeam): Plan {
  const suite = findSuite(request.game, name);
  checkBesideSuite(suite, beside, request.config ?? {});
  const plan = hasCases(suite) ? planSuite({ ...request, suite }) : planDrills({ ...request, suite });
  checkTeams(plan, suite, specsOfTeam);
  return plan;
}
