import { InputError } from "../core/errors.js";
import { TrainingError } from "../learn/algorithm.js";
import type { Task } from "../learn/run/tasks.js";

/** What a thread of a training crew can be asked. */
export interface HandCalls {
  /** Ends when the thread has loaded all that it needs. */
  ready(): Promise<void>;
  run(task: Task): Promise<unknown>;
}

/** A copy between threads loses an error's class, so its name travels beside it. */
export interface PackedError {
  readonly name: string;
  readonly error: Error;
}

export function packError(thrown: unknown): PackedError {
  const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
  // A new one, since a cause may hold what cannot be copied.
  return { name, error: Object.assign(new Error(message), { stack }) };
}

export function unpackError(thrown: PackedError | Error): Error {
  if (thrown instanceof Error) return thrown;
  const { name, error } = thrown;
  if (name === "InputError") return new InputError(error.message);
  return name === "TrainingError" ? new TrainingError(error.message) : error;
}
