// What passes between a pool and its workers. It is all JSON data and typed arrays.
import { InputError } from "../../core/errors.js";
import type { ConfigInput } from "../../core/game.js";
import type { EpisodeJob, Loaded } from "../../evaluate/episode-player.js";
import type { Fault, SandboxReport } from "../../evaluate/ledger.js";
import type { Team } from "../../evaluate/seating.js";
import { TrainingError } from "../../learn/algorithm.js";
import type { Role, RunPlan } from "../../learn/run/plan.js";
import type { LiveStart, Member, Steps } from "../../runtime/live.js";
import { ModelError } from "../llm/model-error.js";
import type { EntrantSettings } from "../policies/entrants/settings.js";
import type { Callables } from "../policies/processes/settings.js";
import type { Turn } from "./heartbeat.js";

interface CommonSetup {
  readonly game: string;
  /** The policies that jobs may name. Each is loaded before the first job, so that a bad one is refused at once. */
  readonly teams: readonly Team[];
  /** The seconds that a policy may take over one step. */
  readonly timeout?: number;
  /** Whether that is the caller's default, which is not meant for a language model. */
  readonly isUsualTimeout?: boolean;
  readonly callables?: Callables;
}

export interface LiveOptions {
  /** The memory of a `PrintLog`. */
  readonly prints?: SharedArrayBuffer;
}

/** The result is the `Answer` for the next step, if there is one yet. */
export type LiveJob =
  /** With `start`, the first steps of a new game. `teams` then has the team of each group's policy. */
  { readonly steps: Steps; readonly start?: LiveStart; readonly teams?: readonly Team[] } | { readonly end: true };

export interface LoadedTeam extends Loaded {
  /** By agent. */
  readonly members: readonly Member[];
}

export interface EpisodeSetup extends CommonSetup {
  readonly kind: "episodes";
  /** By scenario. */
  readonly configs: readonly ConfigInput[];
  /** What a finished episode comes with. A failed one always has its replay. Stats cost a twentieth of a short one. */
  readonly keeps: { readonly replay?: boolean; readonly track?: boolean; readonly stats?: boolean };
  /** With this, its jobs are `LiveJob`s, and the episodes are played elsewhere. */
  readonly live?: LiveOptions;
  /** Those that lineups may name. They are not among the `teams`, since each episode loads its own anew. */
  readonly entrants?: EntrantSettings;
}

export interface TrainingSetup extends CommonSetup {
  readonly kind: "training";
  readonly plan: RunPlan;
  /** What each of the teams is for, by its spec in the plan. A cluster moves the paths in the teams' own. */
  readonly roles: readonly Role[];
}

/** All that a worker needs besides its jobs. */
export type WorkerSetup = EpisodeSetup | TrainingSetup;

export type Request =
  | { readonly load: Team }
  | { readonly job: unknown }
  /** Plays those of the episodes that can be played side by side. */
  | { readonly together: readonly EpisodeJob[] }
  /** Lets the policies' processes end by themselves. */
  | { readonly close: true };

/** A copy loses an error's class, so its name travels with it. */
interface PackedError {
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
}

export type Reply =
  | { readonly result: unknown }
  | { readonly fault: Fault; readonly turn?: Turn; readonly report?: SandboxReport }
  | { readonly error: PackedError };

/** A policy failed, hung or brought its thread down. */
export class PolicyFault extends Error {
  constructor(
    readonly fault: Fault,
    readonly report?: SandboxReport,
  ) {
    super(fault.reason);
  }
}

export function errorReply(thrown: unknown): Reply {
  const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
  return { error: { name, message, stack } };
}

/** Gives a reply's result, or throws what went wrong. */
export function resultOf(reply: Reply): unknown {
  if ("result" in reply) return reply.result;
  if ("fault" in reply) throw new PolicyFault(reply.fault);
  const { name, message, stack } = reply.error;
  if (name === "InputError") throw new InputError(message);
  if (name === "ModelError") throw new ModelError(message);
  throw name === "TrainingError" ? new TrainingError(message) : Object.assign(new Error(message), { stack });
}
