import type { Game, GameConfig, Side } from "./game.js";

/** Every agent of a config, by number. */
export function agentsOf(agentCount: number): number[] {
  return Array.from({ length: agentCount }, (_, agent) => agent);
}

/** Which agents score together. A game that does not say is one team. */
export function sidesOf(game: Game, config: GameConfig, agentCount = game.shape(config).agentCount): readonly Side[] {
  if (game.sides) return game.sides(config);
  const agents = agentsOf(agentCount);
  if (game.rivalry) return agents.map((agent) => ({ name: `agent ${agent}`, agents: [agent] }));
  return agentCount === 0 ? [] : [{ name: "the team", agents }];
}

/** Some agents, in a list for each side that has any of them. */
export function bySide(sides: readonly Side[], agents: readonly number[]): number[][] {
  return sides.map((side) => agents.filter((agent) => side.agents.includes(agent))).filter((own) => own.length > 0);
}

/** The same config with an agent in every seat that the game would fill with a player of its own. */
export function withAllAgents(game: Game, config: GameConfig): GameConfig {
  const input = game.allAgents?.(config) ?? game.rivalry?.allAgents(config);
  return input === undefined ? config : game.resolveConfig(input);
}

/** Whether agents can play against each other, and whether they can play together. */
export function relationsIn(game: Game, config: GameConfig): { hasRivals: boolean; hasTeams: boolean } {
  const sides = sidesOf(game, withAllAgents(game, config));
  const hasRivals = sides.length > 1;
  return { hasRivals, hasTeams: !hasRivals || sides.some(({ agents }) => agents.length > 1) };
}
