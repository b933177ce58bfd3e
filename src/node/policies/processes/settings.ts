import type { AskModel } from "../../llm/gateway.js";

/** Where the functions and classes that a Python caller gave as policies are: in that caller, or pickled in a file. */
export type Callables = { readonly descriptor: number } | { readonly file: string };

interface Settings {
  /** The seconds that a process may take over one answer. Without it there is no limit. */
  timeout?: number;
  /** Whether that holds for loading too, since the caller will wait no longer. */
  isStrict?: boolean;
  callables?: Callables;
  /** Whoever times this thread, who is told when the wait for a policy is timed elsewhere. */
  heartbeat?: { beat(): void; isExcused: boolean };
  /** In a worker, the way to the run's one gateway to language models, and the timeout that the run gives that. */
  askModel?: AskModel;
  modelTimeout?: number;
}

/** For a first step, in which a policy may load or compile a model. */
export const STARTING_SECONDS = 10;

/** How this thread runs the policies that live in other processes. Its entry point fills it in. */
export const settings: Settings = {};

/** The processes of this thread that have not ended. */
export const running = new Set<{ close(): Promise<void> }>();

/** Closes their input, gives them a moment to end, and kills what is left. */
export async function closeProcesses(): Promise<void> {
  await Promise.all([...running].map((each) => each.close()));
}
