import { InputError } from "../../core/errors.js";
import type { ConfigInput, Game, LeagueAnchor } from "../../core/game.js";
import { agentsOf, sidesOf, withAllAgents } from "../../core/sides.js";
import type { EpisodeResult } from "../../runtime/policy-runner.js";
import { type Fault, share } from "../ledger.js";
import { rotations, seatsOf } from "../plan.js";
import type { LeagueTask } from "./records.js";

/** Every check plays this seed, which is public. */
export const CHECK_SEED = 0;

/** Where a league's players can sit. */
export interface Table {
  readonly agentCount: number;
  /** The agents of each side. With two sides or more the league plays matches, and otherwise teams. */
  readonly sides: readonly (readonly number[])[];
}

/** The config that a league's episodes are played with, which has an agent in every seat. */
export function leagueConfig(game: Game, config: ConfigInput): ConfigInput {
  return { ...withAllAgents(game, game.resolveConfig(config)) };
}

/** Resolving a config takes longer than choosing a round, and every round and check needs it. */
const tables = new WeakMap<ConfigInput, { readonly game: Game; readonly table: Table }>();

export function tableOf(game: Game, input: ConfigInput): Table {
  const known = tables.get(input);
  if (known?.game === game) return known.table;
  const config = withAllAgents(game, game.resolveConfig(input));
  const { agentCount } = game.shape(config);
  if (agentCount === 0) throw new InputError("The config has no agents, so no entrant would play. Give it one.");
  const table = { agentCount, sides: sidesOf(game, config).map(({ agents }) => agents) };
  tables.set(input, { game, table });
  return table;
}

/** The built-in policies that play in a game's leagues. */
export function anchorsOf(game: Game): readonly LeagueAnchor[] {
  const names = game.policies.map(({ name }) => name);
  if (!game.anchors?.length) {
    const usual = [...names.filter((name) => name === "random"), game.defaultPolicy];
    return [...new Set(usual)].map((policy) => ({ policy }));
  }
  for (const { policy, rating = 0 } of game.anchors) {
    if (names.includes(policy) && Number.isFinite(rating)) continue;
    throw new InputError(
      `Each of ${game.title}'s anchors must be { policy, rating }, with one of its policies (${names.join(", ")}) ` +
        "and, if it has a rating, a number.",
    );
  }
  return game.anchors;
}

/** Its id is safe as a file's name. */
function taskOf(task: Omit<LeagueTask, "id">): LeagueTask {
  const words = [task.kind, ...(task.draw === undefined ? [] : [task.draw]), ...task.players];
  return { id: words.join("-").replace(/[^\w-]/g, "_"), ...task };
}

export function soloTask({ agentCount }: Table, player: string, draw: number): LeagueTask {
  return taskOf({ kind: "solo", players: [player], seats: Array(agentCount).fill(0), draw });
}

/** The guest plays the last half of the agents. */
export function teamTask({ agentCount }: Table, guest: string, host: string, draw: number): LeagueTask {
  const seats = agentsOf(agentCount).map((agent) => Number(agent < agentCount / 2));
  return taskOf({ kind: "team", players: [guest, host], seats, draw });
}

/** `rotation` gives the player of each side. */
export function matchTask(table: Table, players: string[], rotation: readonly number[], draw: number): LeagueTask {
  const { sides, agentCount } = table;
  return taskOf({ kind: "match", players, seats: seatsOf(sides, rotation, agentCount), sides, draw });
}

/** An entry's first episode: alone in a team game, and otherwise against the weakest anchor. */
export function checkTask(game: Game, config: ConfigInput, id: string): LeagueTask {
  const { sides, agentCount } = tableOf(game, config);
  if (sides.length < 2) return taskOf({ kind: "check", players: [id], seats: Array(agentCount).fill(0) });
  const seats = seatsOf(sides, rotations(sides.length)[0], agentCount);
  return taskOf({ kind: "check", players: [id, anchorsOf(game)[0].policy], seats, sides });
}

/** By player. A failure loses a match, and leaves a team with nothing. */
export function scoresOf(task: LeagueTask, result: EpisodeResult, fault?: Pick<Fault, "agent">): number[] {
  const { players, seats, sides } = task;
  if (sides === undefined) return players.map(() => (fault ? 0 : result.score));
  const first = fault ? Number(seats[fault.agent] !== 0) : share(result, seats);
  return [first, 1 - first];
}
