import type { DrillSuite } from "../core/drills.js";
import { InputError, OptionError, option, quote } from "../core/errors.js";
import type { ConfigInput, Game, GameConfig } from "../core/game.js";
import { agentsOf, relationsIn, sidesOf, withAllAgents } from "../core/sides.js";
import type { Suite } from "../core/suite.js";
import type { EpisodeRow } from "./results.js";
import { alone, type Seating } from "./seating.js";
import { MOST_EPISODES } from "./seeds.js";

const MOST_POLICIES = 32;

export interface PlannedScenario {
  readonly map: string | null;
  readonly config: ConfigInput;
  /** The name of a suite's case. */
  readonly case?: string;
  /** Cuts its episodes short, without the policies seeing the end come as they would with `maxSteps`. */
  readonly stepLimit?: number;
}

export interface EvaluationRequest {
  readonly game: Game;
  /** One entry for each map file, or a single one with a null map. */
  readonly scenarios: readonly PlannedScenario[];
  readonly seeds: readonly number[];
  readonly policies: readonly string[];
  readonly team?: { readonly spec: string; readonly replace: readonly number[] };
  readonly roundRobin?: boolean;
  /** Whether the ledger keeps every task's replay, and not just a few. */
  readonly keepsReplays?: boolean;
}

export interface Lineup extends Seating, Pick<EpisodeRow, "kind" | "policy" | "opponent"> {
  readonly label: string;
  readonly replaced?: number;
}

export interface Task {
  /** An index of the plan's scenarios. */
  readonly scenario: number;
  readonly seed: number;
  readonly lineup: Lineup;
  /** Counts the pairs of a map and a seed. Every lineup plays each. */
  readonly trial: number;
}

export interface Plan extends EvaluationRequest {
  /** Trial by trial, so that an evaluation that is cut short is still paired. */
  readonly tasks: readonly Task[];
  /** Its cases are the scenarios. */
  readonly suite?: Suite;
  /** Their attempts are the scenarios. */
  readonly drills?: DrillSuite;
}

function teamLineups({ game, policies, team }: EvaluationRequest, config: GameConfig, agentCount: number): Lineup[] {
  if (team === undefined) return [];
  if (!relationsIn(game, config).hasTeams) {
    throw new OptionError(
      `${game.title} has no teams. Use `,
      option("round-robin"),
      " instead of ",
      option("team"),
      ".",
    );
  }
  const [{ agents }] = sidesOf(game, config);
  const replacements = policies.flatMap((spec, policy) =>
    team.replace.map((replaced): Lineup => {
      if (!Number.isInteger(replaced) || replaced < 1 || replaced > agents.length) {
        throw new OptionError(
          option("replace"),
          ` must be a whole number from 1 to ${agents.length}, not ${quote(replaced)}.`,
        );
      }
      const seats = agentsOf(agentCount).map((agent) => (agents.slice(-replaced).includes(agent) ? 0 : 1));
      const label = `${replaced} of ${spec} in ${team.spec}`;
      return { kind: "replacement", policy, label, replaced, specs: [spec, team.spec], seats };
    }),
  );
  return [{ kind: "team", policy: null, label: team.spec, ...alone(team.spec, agentCount) }, ...replacements];
}

/** Two entrants on alternate sides, in every rotation and both ways round: each has each side equally often. */
export function rotations(sideCount: number): number[][] {
  const turned = (turn: number, swap: number): number[] =>
    Array.from({ length: sideCount }, (_, side) => (((side + turn) % sideCount) + swap) % 2);
  const all = Array.from({ length: sideCount }, (_, turn) => [turned(turn, 0), turned(turn, 1)]).flat();
  return [...new Map(all.map((entrants) => [entrants.join(), entrants])).values()];
}

/** The entrant of each agent, from that of each side. */
export function seatsOf(
  sides: readonly (readonly number[])[],
  entrants: readonly number[],
  agentCount: number,
): number[] {
  return agentsOf(agentCount).map((agent) => entrants[sides.findIndex((side) => side.includes(agent))]);
}

function matchLineups({ game, policies }: EvaluationRequest, config: GameConfig, agentCount: number): Lineup[] {
  const sides = sidesOf(game, config).map(({ agents }) => agents);
  if (sides.length < 2) {
    throw new OptionError(
      `The agents of ${game.title} are one team, so it has no round robin. Try `,
      option("team"),
      ".",
    );
  }
  if (policies.length < 2) {
    throw new OptionError("A round robin needs at least two policies. Give more with ", option("policy"), ".");
  }
  return policies.flatMap((spec, policy) =>
    [...policies.keys()].slice(policy + 1).flatMap((opponent) =>
      rotations(sides.length).map((entrants): Lineup => {
        const specs = [spec, policies[opponent]];
        const label = entrants.map((entrant) => specs[entrant]).join(" v ");
        const seats = seatsOf(sides, entrants, agentCount);
        return { kind: "match", policy, opponent, label, specs, seats, sides };
      }),
    ),
  );
}

function lineupsOf(request: EvaluationRequest, input: ConfigInput): Lineup[] {
  const { game, policies } = request;
  const config = game.resolveConfig(input);
  const { agentCount } = game.shape(config);
  if (agentCount === 0) throw new InputError("The config has no agents, so no policy would play. Give it one.");
  const main = request.roundRobin
    ? matchLineups(request, config, agentCount)
    : policies.map((spec, policy): Lineup => ({ kind: "solo", policy, label: spec, ...alone(spec, agentCount) }));
  return [...main, ...teamLineups(request, config, agentCount)];
}

function scenariosOf({ game, scenarios, roundRobin }: EvaluationRequest): EvaluationRequest["scenarios"] {
  if (!roundRobin) return scenarios;
  return scenarios.map(({ map, config }) => ({ map, config: { ...withAllAgents(game, game.resolveConfig(config)) } }));
}

export function checkPolicyCount(policies: readonly string[]): void {
  if (policies.length <= MOST_POLICIES) return;
  throw new InputError(
    `Give at most ${MOST_POLICIES} policies. To rank more, put them in a folder and run: marchland league GAME DIR`,
  );
}

export function makePlan(request: EvaluationRequest): Plan {
  checkPolicyCount(request.policies);
  const scenarios = scenariosOf(request);
  const lineups = scenarios.map(({ config }) => lineupsOf(request, config));
  const count = request.seeds.length * lineups.flat().length;
  if (count > MOST_EPISODES) {
    throw new InputError(`That is ${count} episodes, over the limit of ${MOST_EPISODES}. Give fewer seeds.`);
  }
  const tasks = request.seeds.flatMap((seed, round) =>
    lineups.flatMap((list, scenario) =>
      list.map((lineup) => ({ scenario, seed, lineup, trial: round * scenarios.length + scenario })),
    ),
  );
  return { ...request, scenarios, tasks };
}
