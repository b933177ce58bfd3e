import { InputError, quote, wholeNumber, withinAsync } from "../../core/errors.js";
import type { Game, GameConfig } from "../../core/game.js";
import { agentsOf, relationsIn, sidesOf, withAllAgents } from "../../core/sides.js";
import type { EnvOptions } from "../../runtime/env-options.js";
import { type Group, groupsOf } from "../../runtime/groups.js";
import type { Players } from "../../runtime/policy-batch.js";
import { loadLineup } from "../policies/policy-loader.js";
import { watchParent } from "./parent-watch.js";

/** Who is to play, in the words of the Python package. */
export interface PlayersRequest {
  readonly teammates: string | null;
  readonly opponents: string | null;
  readonly teacher: string | null;
  readonly controlled: readonly number[] | null;
  readonly control?: EnvOptions["control"] | null;
  /** Whether the teacher's episodes go into a data set, and so must be those that `marchland run` plays. */
  readonly isRecorded?: boolean;
}

/** In a run, teammates of different policies keep their skills' memory apart. In an env, a side has one. */
function checkRecordedSkills(teachers: readonly Group[], sides: readonly (readonly number[])[]): void {
  const plain = teachers.find(({ definition }) => definition.control !== "skills");
  if (plain) throw new InputError(`The policy ${quote(plain.definition.name)} chooses no skills. Leave control out.`);
  if (sides.some((side) => teachers.filter(({ agents }) => agents.some((each) => side.includes(each))).length > 1))
    throw new InputError(
      "A mixed team's skills share no memory, so they would not replay in one env. " +
        "Leave control out, or record one of its policies, with controlled and teammates.",
    );
}

function checkControlled(given: readonly number[], agentCount: number): readonly number[] {
  for (const agent of given) wholeNumber("Each agent in controlled", agent, 0, agentCount - 1);
  if (given.length > 0 && given.every((agent, at) => at === 0 || agent > given[at - 1])) return given;
  throw new InputError("controlled must list at least one agent, each once and in rising order.");
}

/** With teammates, Python has one agent. With opponents alone, it has the game's own agents, or else the first side. */
function usualControlled(
  game: Game,
  asked: GameConfig,
  config: GameConfig,
  request: PlayersRequest,
): readonly number[] {
  const agents = agentsOf(game.shape(asked).agentCount);
  if (request.teammates !== null) return [0];
  const isFull = request.opponents !== null && game.allAgents === undefined && game.rivalry === undefined;
  return isFull ? sidesOf(game, config)[0].agents : agents;
}

export async function loadPlayers(game: Game, asked: GameConfig, request: PlayersRequest): Promise<Players> {
  const { hasRivals, hasTeams } = relationsIn(game, asked);
  if (!hasTeams && request.teammates !== null)
    throw new InputError(`${game.title} has no teammates. Give opponents instead.`);
  if (!hasRivals && request.opponents !== null)
    throw new InputError(`${game.title} has no opponents. Give teammates instead.`);
  const config = request.opponents === null ? asked : withAllAgents(game, asked);
  const { agentCount } = game.shape(config);
  const usual = usualControlled(game, asked, config, request);
  if (usual.length === 0 || agentCount === 0)
    throw new InputError("The config has no agents, so Python would not play. Give it one.");
  const controlled = checkControlled(request.controlled ?? usual, agentCount);
  const sides = sidesOf(game, config).map(({ agents }) => agents);
  const own = sides.filter((agents) => agents.some((agent) => controlled.includes(agent))).flat();
  const rest = agentsOf(agentCount).filter((agent) => !controlled.includes(agent));

  async function load(option: "teammates" | "opponents" | "teacher", agents: readonly number[]): Promise<Group[]> {
    const spec = request[option];
    if (agents.length === 0) return [];
    if (spec === null)
      throw new InputError(`Nobody plays agent ${agents[0]}. Give ${option}, or leave controlled out.`);
    watchParent();
    const lineup = loadLineup(game, spec, agents.length);
    if (option === "teacher" && request.isRecorded) return groupsOf(await lineup, agents);
    return groupsOf(await withinAsync(option, lineup), agents, sides);
  }

  const teammates = await load(
    "teammates",
    rest.filter((agent) => own.includes(agent)),
  );
  const opponents = await load(
    "opponents",
    rest.filter((agent) => !own.includes(agent)),
  );
  const teachers = await load("teacher", request.teacher === null ? [] : controlled);
  if (request.isRecorded && request.control === "skills") checkRecordedSkills(teachers, sides);
  return { controlled, others: [...teammates, ...opponents], teachers };
}
