// The lineups of a branch, from those of the episode that it leaves.
import { InputError } from "../../src/core/errors.js";
import { sidesOf } from "../../src/core/sides.js";
import type { Env } from "../../src/runtime/env.js";
import { handOver, type Instance, type Lineup, lineupAt } from "../../src/runtime/lineups.js";
import { isSameSpec } from "../served.js";
import { tryPolicy } from "./page-policies.js";
import { PERSON } from "./protocol.js";

function withLineups(env: Env, lineups: readonly Lineup[], later: readonly Lineup[]): Lineup[] {
  const sides = sidesOf(env.game, env.config, env.agentCount).map(({ agents }) => agents);
  return later.reduce<Lineup[]>((all, next) => handOver(all, next, sides), [...lineups]);
}

function standardSpec({ game }: Env, spec: string): string {
  const found = tryPolicy(game, spec);
  return found instanceof InputError ? spec : found.name;
}

function isSamePolicy(env: Env, first: string, second: string): boolean {
  return first === second || isSameSpec(standardSpec(env, first), standardSpec(env, second));
}

/** The agents that are given another policy. Another spelling of the same one changes nothing. */
export function changedAgents(env: Env, before: readonly string[], chosen: readonly string[]): number[] {
  return [...chosen.keys()].filter((agent) => !isSamePolicy(env, chosen[agent], before[agent]));
}

/** The handovers after a step that a branch can make again: those before the first to or from a person. */
export function repeatableAfter(lineups: readonly Lineup[], step: number): Lineup[] {
  const { policies } = lineupAt(lineups, step);
  const later = lineups.filter((lineup) => lineup.step > step);
  const end = later.findIndex((lineup) =>
    lineup.policies.some((spec, agent) => (spec === PERSON) !== (policies[agent] === PERSON)),
  );
  return end < 0 ? later : later.slice(0, end);
}

/** `chosen` plays from the env's present step on. The agents that it leaves as they were follow the `later` lineups. */
export function branchLineups(
  env: Env,
  lineups: readonly Lineup[],
  chosen: readonly string[],
  later: readonly Lineup[],
): Lineup[] {
  const present = lineupAt(lineups, env.tick).policies;
  const changed = changedAgents(env, present, chosen);
  // An agent goes back to its earlier policy only under the same spelling.
  const known = [...new Set(lineups.flatMap(({ policies }) => policies))];
  const specs = chosen.map((spec) => known.find((other) => isSamePolicy(env, spec, other)) ?? standardSpec(env, spec));
  const amended = ({ step, policies, starts }: Lineup): Lineup => ({
    step,
    policies: policies.map((spec, agent) => (changed.includes(agent) ? specs[agent] : spec)),
    starts: starts.map(({ policy, agents }) => ({
      policy,
      agents: agents.filter((agent) => !changed.includes(agent)),
    })),
  });
  return withLineups(env, lineups, [{ step: env.tick, policies: present, starts: [] }, ...later].map(amended));
}

/** The same lineups, in which an instance starts afresh at a step. */
export function withRestart(env: Env, lineups: readonly Lineup[], step: number, instance: Instance): Lineup[] {
  const restart = { step, policies: lineupAt(lineups, step).policies, starts: [instance] };
  return withLineups(env, lineups, [restart, ...lineups.filter((lineup) => lineup.step > step)]);
}

/** The agent whose side was taken over at a step, if any was. A person comes first. */
export function agentTakenOver(lineups: readonly Lineup[], step: number): number | undefined {
  const [before, after] = [step - 1, step].map((each) => lineupAt(lineups, each).policies);
  const changed = [...after.keys()].filter((agent) => after[agent] !== before[agent]);
  return changed.find((agent) => after[agent] === PERSON) ?? changed[0];
}
