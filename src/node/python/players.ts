import { InputError, quote, withinAsync } from "../../core/errors.js";
import type { Game, GameConfig } from "../../core/game.js";
import { shareAgents } from "../../runtime/controlled-agents.js";
import type { EnvOptions } from "../../runtime/env-options.js";
import { type Group, groupsOf } from "../../runtime/groups.js";
import type { Players } from "../../runtime/policy-batch.js";
import { loadLineup } from "../policies/policy-loader.js";
import { settings } from "../policies/processes/settings.js";
import { CALLER } from "./frames.js";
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

/** For policies in other processes. */
export interface ProcessesRequest {
  readonly timeout: number | null;
  /** Whether Python has given functions or classes of its own. */
  readonly callables: boolean;
}

export function setUpProcesses({ timeout, callables }: ProcessesRequest): void {
  Object.assign(settings, { timeout: timeout ?? undefined, isStrict: true, callables: callables ? CALLER : undefined });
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

export async function loadPlayers(game: Game, asked: GameConfig, request: PlayersRequest): Promise<Players> {
  const { controlled, sides, ...rest } = shareAgents(game, asked, request, "Python");

  async function load(option: "teammates" | "opponents" | "teacher", agents: readonly number[]): Promise<Group[]> {
    const spec = request[option];
    if (agents.length === 0 || spec === null) return [];
    watchParent();
    const lineup = loadLineup(game, spec, agents.length);
    if (option === "teacher" && request.isRecorded) return groupsOf(await lineup, agents);
    return groupsOf(await withinAsync(option, lineup), agents, sides);
  }

  const teammates = await load("teammates", rest.teammates);
  const opponents = await load("opponents", rest.opponents);
  const teachers = await load("teacher", controlled);
  if (request.isRecorded && request.control === "skills") checkRecordedSkills(teachers, sides);
  return { controlled, others: [...teammates, ...opponents], teachers };
}
