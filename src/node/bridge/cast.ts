import { InputError, wholeNumber, within } from "../../core/errors.js";
import type { ConfigInput, Game, GameConfig } from "../../core/game.js";
import type { PolicyDefinition } from "../../core/policy.js";
import { loadLineup } from "../policy-loader.js";
import { watchParent } from "./parent-watch.js";

/** Who is to play, in the words of the Python package. */
export interface CastRequest {
  readonly teammates: string | null;
  readonly opponents: string | null;
  readonly teacher: string | null;
  readonly controlled: readonly number[] | null;
}

/** One policy, and the agents that it plays with one memory. */
export interface Role {
  readonly definition: PolicyDefinition;
  readonly agents: readonly number[];
}

export interface Cast {
  readonly config: GameConfig;
  /** The agents whose actions come from Python, rising. */
  readonly controlled: readonly number[];
  readonly others: readonly Role[];
  /** They say what they would do with the controlled agents. */
  readonly teachers: readonly Role[];
}

/** Teammates with the very same definition share one memory. Rivals never do. */
async function rolesOf(game: Game, option: string, spec: string | null, agents: readonly number[]): Promise<Role[]> {
  if (spec === null) return [];
  watchParent();
  const lineup = await loadLineup(game, spec, agents.length).catch((error) =>
    within(option, () => {
      throw error;
    }),
  );
  if (game.rivalry) return lineup.map((definition, at) => ({ definition, agents: [agents[at]] }));
  return [...new Set(lineup)].map((definition) => ({
    definition,
    agents: agents.filter((_, at) => lineup[at] === definition),
  }));
}

function checkControlled(given: readonly number[], agentCount: number): readonly number[] {
  for (const agent of given) wholeNumber("Each agent in controlled", agent, 0, agentCount - 1);
  if (given.length > 0 && given.every((agent, at) => at === 0 || agent > given[at - 1])) return given;
  throw new InputError("controlled must list at least one agent, each once and in rising order.");
}

function agentsOf(game: Game, config: GameConfig): number[] {
  return Array.from({ length: game.shape(config).agentCount }, (_, agent) => agent);
}

export async function loadCast(game: Game, given: ConfigInput, request: CastRequest): Promise<Cast> {
  const { rivalry, title } = game;
  const [option, unfit] = rivalry ? (["opponents", "teammates"] as const) : (["teammates", "opponents"] as const);
  if (request[unfit] !== null) throw new InputError(`${title} has no ${unfit}. Give ${option} instead.`);
  const spec = request[option];
  const asked = game.resolveConfig(given);
  const config = rivalry && spec !== null ? game.resolveConfig(rivalry.allAgents(asked)) : asked;
  const agents = agentsOf(game, config);
  const usual = spec !== null && !rivalry ? [0] : agentsOf(game, asked);
  if (usual.length === 0) throw new InputError("The config has no agents, so Python would not play. Give it one.");
  const controlled = checkControlled(request.controlled ?? usual, agents.length);
  const rest = agents.filter((agent) => !controlled.includes(agent));
  if (rest.length > 0 && spec === null) {
    throw new InputError(`Nobody plays agent ${rest[0]}. Give ${option}, or leave controlled out.`);
  }
  return {
    config,
    controlled,
    others: await rolesOf(game, option, rest.length > 0 ? spec : null, rest),
    teachers: await rolesOf(game, "teacher", request.teacher, controlled),
  };
}
