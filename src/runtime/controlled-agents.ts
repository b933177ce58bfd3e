import { InputError, wholeNumber } from "../core/errors.js";
import type { Game, GameConfig } from "../core/game.js";
import { agentsOf, relationsIn, sidesOf, withAllAgents } from "../core/sides.js";

/** What the caller of an env has asked for. Null is an option that was left out. */
interface Request {
  readonly controlled: readonly number[] | null;
  readonly teammates: unknown;
  readonly opponents: unknown;
}

/** The agents of the caller, and those that are left to its teammates' and its opponents' policies. */
interface Shares extends Readonly<Record<keyof Request, readonly number[]>> {
  readonly sides: readonly (readonly number[])[];
}

function checkControlled(given: readonly number[], agentCount: number): readonly number[] {
  for (const agent of given) wholeNumber("Each agent in controlled", agent, 0, agentCount - 1);
  if (given.length > 0 && given.every((agent, at) => at === 0 || agent > given[at - 1])) return given;
  throw new InputError("controlled must list at least one agent, each once and in rising order.");
}

/** With teammates, the caller has one agent. With opponents alone, it has the game's own agents, or else the first side. */
function usualControlled(game: Game, asked: GameConfig, config: GameConfig, request: Request): readonly number[] {
  const agents = agentsOf(game.shape(asked).agentCount);
  if (request.teammates !== null) return [0];
  const isFull = request.opponents !== null && game.allAgents === undefined && game.rivalry === undefined;
  return isFull ? sidesOf(game, config)[0].agents : agents;
}

/** With opponents, the agents are those of `withAllAgents`. `caller` is what messages call the caller. */
export function shareAgents(game: Game, asked: GameConfig, request: Request, caller: string): Shares {
  const { hasRivals, hasTeams } = relationsIn(game, asked);
  if (!hasTeams && request.teammates !== null)
    throw new InputError(`${game.title} has no teammates. Give opponents instead.`);
  if (!hasRivals && request.opponents !== null)
    throw new InputError(`${game.title} has no opponents. Give teammates instead.`);
  const config = request.opponents === null ? asked : withAllAgents(game, asked);
  const { agentCount } = game.shape(config);
  const usual = usualControlled(game, asked, config, request);
  if (usual.length === 0 || agentCount === 0)
    throw new InputError(`The config has no agents, so ${caller} would not play. Give it one.`);
  const controlled = checkControlled(request.controlled ?? usual, agentCount);
  const sides = sidesOf(game, config).map(({ agents }) => agents);
  const own = sides.filter((agents) => agents.some((agent) => controlled.includes(agent))).flat();
  const rest = agentsOf(agentCount).filter((agent) => !controlled.includes(agent));
  const others = {
    teammates: rest.filter((agent) => own.includes(agent)),
    opponents: rest.filter((agent) => !own.includes(agent)),
  };
  for (const option of ["teammates", "opponents"] as const) {
    if (others[option].length > 0 && request[option] === null)
      throw new InputError(`Nobody plays agent ${others[option][0]}. Give ${option}, or leave controlled out.`);
  }
  return { controlled, sides, ...others };
}
