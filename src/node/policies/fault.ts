import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { Fault } from "../../evaluate/ledger.js";
import type { Failure } from "../../evaluate/results.js";
import type { PolicyError } from "../../runtime/policy-runner.js";
import { ModelError } from "../llm/model-error.js";
import { ProcessError } from "./processes/process-error.js";

/** The folder that this file is bundled into. */
const OWN_CODE = fileURLToPath(new URL("../", import.meta.url));
const FRAME = /^ +at (?:.*? \()?((?:file:|\/|[A-Z]:[\\/]).*):(\d+):\d+\)?$/gm;

function usersFrames(stack: string): { text: string; line: string; path: string }[] {
  return [...stack.matchAll(FRAME)]
    .map(([text, place, line]) => ({ text, line, path: place.startsWith("file:///") ? fileURLToPath(place) : place }))
    .filter(({ path }) => !path.startsWith(OWN_CODE) && !path.includes("node_modules"));
}

/** The user's part of a stack, if it has one. */
export function tracebackOf(stack = ""): string | undefined {
  return (
    usersFrames(stack)
      .map(({ text }) => text)
      .join("\n") || undefined
  );
}

/** `reason` with the line of the user's code from which an error came, and its traceback. */
export function withPlace(reason: string, error: unknown): Pick<Fault, "reason" | "traceback"> {
  const [first] = error instanceof Error ? usersFrames(String(error.stack)) : [];
  if (first === undefined || !(error instanceof Error)) return { reason };
  return {
    // The name alone, so that results are the same on every machine of a cluster.
    reason: `${reason} (${basename(first.path)}, line ${first.line})`,
    traceback: `${error.name}: ${error.message}\n${tracebackOf(error.stack)}`,
  };
}

/** A model could be asked no more. That ends the run, and is held against no policy. */
export function stopsRun(fault: Fault | undefined): boolean {
  return fault !== undefined && "stopsRun" in fault;
}

/** How a policy of any kind failed. */
export function faultOf({ cause, agent, reason }: PolicyError): Fault & { readonly stopsRun?: true } {
  if (cause instanceof ModelError) return { kind: "error", agent, reason, stopsRun: true };
  if (cause instanceof ProcessError) return { kind: cause.kind, agent, reason, traceback: cause.traceback };
  return { kind: "error", agent, ...withPlace(reason, cause) };
}

/** Likewise, as evaluations list it. */
export function failureOf(error: PolicyError): Failure {
  const { kind, traceback } = faultOf(error);
  return { kind, policy: error.policy, step: error.result.steps, message: error.message, traceback };
}
