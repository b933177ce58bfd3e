// What the games' `decode` functions share: checking what they are given, and cutting it into one part for each agent.
import { InputError, quote } from "./errors.js";
import type { GameConfig, Observations, Shape } from "./game-data.js";
import { resolveName } from "./names.js";

/** A policy's setup, an env or a batch. */
export interface Source {
  readonly config: GameConfig;
  readonly shape: Shape;
}

/** An array for each agent, as a policy gets them, or one array of them all, as an env has them. */
export type PerAgent<Entries> = Entries | readonly Entries[];

export interface AgentInput {
  readonly observation: Observations;
  /** Whether the mask allows the action of this name. */
  allows(action: string): boolean;
}

/** The id of an action, whatever the letter case of its name. */
export function actionId(names: readonly string[], name: string): number {
  const id = names.indexOf(name);
  return id >= 0 ? id : names.indexOf(resolveName("action", name, names));
}

/** Refuses a source that is not of the game with this title and these actions. */
export function checkSource(title: string, actions: readonly string[], source: Source): void {
  if (source?.config === undefined || source.shape === undefined) {
    throw new InputError(`The first argument must be a policy's setup or an env, not ${quote(source)}.`);
  }
  const own = source.shape.plainActions ?? source.shape.actions;
  if (actions.some((name, id) => own[id] !== name)) {
    throw new InputError(
      `This setup or env is of another game than ${title}. Import from "marchland/GAME" for the game that you play.`,
    );
  }
}

function split(
  what: string,
  given: PerAgent<Observations>,
  size: number,
  Type: typeof Uint8Array | typeof Float32Array,
) {
  if (given instanceof Type && given.length % size === 0) {
    return Array.from({ length: given.length / size }, (_, agent) => given.subarray(agent * size, (agent + 1) * size));
  }
  const fits = (entries: unknown): boolean => entries instanceof Type && entries.length === size;
  if (Array.isArray(given) && given.every(fits)) return given as Observations[];
  throw new InputError(`The ${what} must be a ${Type.name} with ${size} entries for each agent, or a list of those.`);
}

function withoutMask(): never {
  throw new InputError("Only a mask tells which actions are allowed. Give the masks after the observations.");
}

/** Each agent's part. Its observation is the caller's own memory, but its mask is a copy. */
export function agentInputs(
  { observation: { size, type }, actions }: Shape,
  observations: PerAgent<Observations>,
  masks?: PerAgent<Uint8Array>,
): AgentInput[] {
  const seen = split("observations", observations, size, type === "uint8" ? Uint8Array : Float32Array);
  if (masks === undefined) return seen.map((observation) => ({ observation, allows: withoutMask }));
  const allowed = split("masks", masks, actions.length, Uint8Array);
  if (allowed.length !== seen.length) {
    throw new InputError(`There are ${seen.length} observations but ${allowed.length} masks. Give one for each agent.`);
  }
  return seen.map((observation, agent) => {
    const mask = allowed[agent].slice();
    return { observation, allows: (action) => mask[actionId(actions, action)] !== 0 };
  });
}
