// Where the policies of `--policy` sit until someone changes the seats.
import type { ConfigInput, Game } from "../../src/core/game.js";
import { sidesOf, withAllAgents } from "../../src/core/sides.js";
import { SERVED } from "../served.js";
import { PERSON } from "../session/protocol.js";

/** For each `--policy`, the spec of each agent. */
export function servedTeams(game: string): string[][] {
  return SERVED?.game === game ? SERVED.teams.map((team) => team.map(({ name }) => name)) : [];
}

/** As a spec would give it, such as `mine.py*8+noop*2`. */
export function teamName(team: readonly string[], between = "+"): string {
  const firsts = [...team.keys()].filter((agent) => team[agent] !== team[agent - 1]);
  const counts = firsts.map((first, at) => (firsts[at + 1] ?? team.length) - first);
  return firsts.map((first, at) => (counts[at] === 1 ? team[first] : `${team[first]}*${counts[at]}`)).join(between);
}

/** The page's config may have more agents than the command's had. */
export function memberOf(team: readonly string[], agent: number): string {
  return team[Math.min(agent, team.length - 1)];
}

/**
 * The first team takes the agents' seats, as in `marchland run`, and later teams take the rival sides.
 * A person takes the first of those seats. Then the teams are that person's rivals, and the first also their teammates.
 */
export function withTeams(
  game: Game,
  config: ConfigInput,
  usual: readonly string[],
  teams: readonly (readonly string[])[],
): string[] {
  const seats = [...usual.keys()].filter((seat) => [PERSON, game.defaultPolicy].includes(usual[seat]));
  const players = [...usual];
  for (const [agent, seat] of seats.entries()) if (usual[seat] !== PERSON) players[seat] = memberOf(teams[0], agent);
  const sides = sidesOf(game, withAllAgents(game, game.resolveConfig(config)));
  const rivals = sides.filter(({ agents }) => !agents.includes(seats[0]));
  for (const [at, team] of teams.slice(usual.includes(PERSON) ? 0 : 1).entries()) {
    for (const seat of rivals[at]?.agents ?? []) players[seat] = memberOf(team, Math.max(0, seats.indexOf(seat)));
  }
  return players;
}
