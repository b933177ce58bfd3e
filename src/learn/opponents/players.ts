// Starts the policies that play beside a learner: its teacher, its opponents and its past selves.

import type { Game } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { type TrainedPolicy, trainedPolicy } from "../../networks/trained-policy.js";
import type { Env } from "../../runtime/env.js";
import { type Group, groupsOf } from "../../runtime/groups.js";
import { PolicyRunner, type RunnerOptions, type Watchdog } from "../../runtime/policy-runner.js";
import { startSkills } from "../../runtime/skill-controller.js";
import type { Contestant } from "./lineup.js";

export const TEACHER = "teacher";
/** Room for a validation's candidates and the present self, beside the past selves. */
const SPARE_NETWORKS = 8;

/** A policy, and the agents that it plays or advises. */
export interface Player {
  readonly policy: typeof TEACHER | Contestant | PolicyDefinition;
  readonly agents: readonly number[];
  /** For a teacher that advises on the learner's own skills. */
  readonly controllerOf?: RunnerOptions["controllerOf"];
}

/** The players of one episode. */
export interface Players {
  readonly runner: PolicyRunner;
  /** The agents whose observations they read. */
  readonly readers: readonly number[];
}

/** Starts them on an env that has just been reset. */
export type StartPlayers = (env: Env, players: readonly Player[]) => Players;

/** What a worker has loaded from a run's specs. */
export interface Cast {
  /** The policy of each of `size` agents: an opponent's, or the teacher's if there is no spec. */
  lineupOf(spec: string | undefined, size: number): readonly PolicyDefinition[];
  /** What times these players, from now until the next call. */
  watch?(players: readonly Player[]): Watchdog;
}

export function playerStarter(game: Game, cast: Cast, pastSelves: number): StartPlayers {
  /** In the order of their last use, so that a past self is compiled once. */
  const networks = new Map<string, PolicyDefinition>();

  function networkOf(name: string, policy: TrainedPolicy): PolicyDefinition {
    const definition = networks.get(name) ?? trainedPolicy(game, name, "A network of this run.", policy);
    networks.delete(name);
    networks.set(name, definition);
    if (networks.size > pastSelves + SPARE_NETWORKS) networks.delete([...networks.keys()][0]);
    return definition;
  }

  function groupsFor({ policy, agents }: Player): Group[] {
    if (policy === TEACHER) return groupsOf(cast.lineupOf(undefined, agents.length), agents);
    if ("create" in policy) return [{ definition: policy, agents }];
    if (policy.policy === undefined) return groupsOf(cast.lineupOf(policy.name, agents.length), agents);
    return [{ definition: networkOf(policy.name, policy.policy), agents }];
  }

  return (env, players) => {
    const groups = players.flatMap(groupsFor).sort((a, b) => a.agents[0] - b.agents[0]);
    const controllerOf: Player["controllerOf"] = (agents) =>
      players.find((player) => player.agents.includes(agents[0]))?.controllerOf?.(agents) ?? startSkills(env, agents);
    return {
      runner: new PolicyRunner(env, groups, { watchdog: cast.watch?.(players), controllerOf }),
      readers: groups.flatMap(({ definition, agents }) => (definition.ignoresObservations ? [] : agents)),
    };
  };
}

/** Writes the observations of some agents, and no others if the game can help it. */
export function observeFor({ simulation, agentCount }: Env, readers: readonly number[]): void {
  if (readers.length === 0) return;
  if (readers.length === agentCount || simulation.observeAgent === undefined) simulation.observe();
  else for (const agent of readers) simulation.observeAgent(agent);
}
