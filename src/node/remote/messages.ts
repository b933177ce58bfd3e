import type { RunPlan } from "../../learn/run/plan.js";
import type { WorkerSetup } from "../worker-messages.js";
import type { PolicyFiles } from "./policy-files.js";

export interface EvaluationKit {
  readonly setup: WorkerSetup;
  readonly timeout?: number;
  readonly files: PolicyFiles;
}

/** All that an engine needs besides its tasks. Each engine gets it once, as its first line. */
export type Kit = EvaluationKit | { readonly plan: RunPlan };

/** An engine's answer to one task. `seconds` is the time that it took there. */
export type Answer<Result = unknown> =
  | { readonly result: Result; readonly seconds: number }
  | { readonly error: { readonly name: string; readonly message: string } };
