// A live game is shown in a page or a terminal, while a worker thread runs its policies. This is what the two sides share.
import type { Action, ConfigInput } from "../core/game.js";
import type { Exchange } from "../core/text.js";
import type { Assignment } from "./lineups.js";
import type { NoteChange } from "./replay-notes.js";

/** The actions of every agent, step by step. */
export type Steps = readonly (readonly Action[])[];

export interface LiveGroup {
  /** Its spec in standard spelling. */
  readonly policy: string;
  readonly agents: readonly number[];
  /** Whether this policy played these agents before the handover too. */
  readonly thinksAlong: boolean;
  /** Where agents change hands at other steps than the handover: which of them it plays from when. */
  readonly assignments?: readonly Assignment[];
}

export interface LiveStart {
  readonly config: ConfigInput;
  readonly seed: number;
  /** Agents in no group are the viewer's to play. */
  readonly groups: readonly LiveGroup[];
  /** The step at which the groups take over from a recording, or 0. */
  readonly handover: number;
  /** The groups have every agent. The game then plays on by itself, and is told no steps after its first ones. */
  readonly playsAlone?: boolean;
}

/** A policy that was thinking along would have done otherwise than was recorded at this step. */
export interface Lapse {
  readonly policy: string;
  readonly agents: readonly number[];
  readonly step: number;
}

/** What the policies decided at one step. */
export interface Answer {
  readonly step: number;
  /** By agent. Only the entries of the groups' agents count. */
  readonly actions: readonly Action[];
  /** All the notes of this step, whether or not they have changed. */
  readonly notes: readonly NoteChange[];
  readonly lapses?: readonly Lapse[];
  readonly exchanges?: readonly Exchange[];
}

/** Whether a model's server was called for it. The viewer may never watch what follows, so nothing runs ahead of it. */
export function isPaidFor({ exchanges = [] }: Answer): boolean {
  return exchanges.some(({ usage, isCached }) => usage && !isCached);
}

export interface LiveFailure {
  /** An agent of the policy that is to blame. */
  readonly agent: number;
  readonly step: number;
  readonly reason: string;
  readonly traceback?: string;
}

/** Answers follow on from the last ones. They may stop short of the present step, and then the viewer asks again. */
export interface LiveReply {
  readonly answers: readonly Answer[];
  /** What came after them. */
  readonly failure?: LiveFailure;
}

/** One agent's policy, in a team that has been loaded. */
export interface Member {
  /** Its spec in standard spelling. */
  readonly name: string;
  readonly about: string;
  readonly isBuiltIn: boolean;
  readonly readsState: boolean;
}

/** What a server that was given `--policy` tells its page, as JSON in the element `SERVED_ID`. */
export interface Served {
  /** Goes with every request, in the header `TOKEN_HEADER`. */
  readonly token: string;
  readonly game: string;
  /** For each `--policy`, the policy of each agent. */
  readonly teams: readonly (readonly Member[])[];
  /** Whether another site led to the page, and so may have chosen its address. */
  readonly isLinked: boolean;
}

export const SERVED_ID = "served";
export const TOKEN_HEADER = "x-marchland-token";

/**
 * A POST of `{ tab, start }` here opens a game, and ends the tab's last one. The response names the game's own path as
 * its location, and stays open: closing it ends the game. A POST of `{ steps }` to that path gives the steps that have
 * been played since the last, and gets a `LiveReply`, or null if the game has been ended.
 */
export const GAMES_PATH = "/games";
