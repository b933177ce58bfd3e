// python/src/marchland/_policies/host.py is the other end. So is host/main.ts, for an entrant that runs on Node.
import { InputError } from "../../../core/errors.js";
import type { Action, Observations } from "../../../core/game.js";
import { oneAtATime } from "../../../core/jobs.js";
import type { Decision, PolicyNote } from "../../../core/policy.js";
import { bytesOf } from "../../../runtime/snapshot-bytes.js";
import type { Frame, Received } from "../../python/frames.js";
import { checked, FAILURE, NONSENSE } from "./answers.js";
import { ProcessError } from "./process-error.js";
import type { Link } from "./python-link.js";
import { STARTING_SECONDS } from "./settings.js";

/** Plain ids come in an array instead, a byte each, with null in their place in the message, or for all of it. */
type Answer = Action[] | { readonly failure: unknown } | { readonly actions: Action[]; readonly notes: unknown };

interface Start {
  /** Whether its first step gets time to start. */
  readonly isFirst: boolean;
}

/** A policy's object in Python, for one episode. */
export interface Instance {
  readonly id: number;
  readonly agentCount: number;
  /** What Python needs to create it, until that has been sent. */
  start: Start | undefined;
  /** The bytes of its observations, its masks and the state. They are the env's own, and do not change until the call is answered. */
  inputs: readonly (readonly Uint8Array[])[];
  notes: readonly PolicyNote[];
}

interface Call {
  readonly instance: Instance;
  resolve(decision: Decision): void;
  reject(error: unknown): void;
}

function isFailure(answer: unknown): answer is { readonly failure: unknown } {
  return typeof answer === "object" && answer !== null && "failure" in answer;
}

function errorOf(answer: unknown): Error {
  const { failure, reason, traceback } = checked(FAILURE, answer);
  return failure === "refusal" ? new InputError(reason) : new ProcessError(reason, failure, traceback);
}

/** An array of any shape will do, such as a column. */
function flat(actions: Action[]): Action[] {
  return Array.isArray(actions[0]) ? actions.flat(Number.POSITIVE_INFINITY) : actions;
}

/** Rows that lie end to end, as a whole team's do, as one piece: copying a row costs more than its bytes do. */
export function bytesOfRows(rows: readonly Observations[]): Uint8Array[] {
  const [{ buffer, byteOffset, byteLength }] = rows;
  const isWhole = rows.every((row, at) => row.buffer === buffer && row.byteOffset === byteOffset + at * byteLength);
  return isWhole ? [new Uint8Array(buffer, byteOffset, rows.length * byteLength)] : rows.map(bytesOf);
}

/** The policies in one Python process. The calls of episodes that wait at the same time travel together. */
export class PythonHost {
  private readonly exchange: (make: () => [frame: Frame, extraSeconds: number]) => Promise<Received>;
  private readonly buffers = [0, 1, 2].map(() => new Uint8Array());
  private calls: Call[] = [];
  private ended: number[] = [];
  private nextId = 0;

  constructor(readonly link: Link) {
    this.exchange = oneAtATime((make) => link.exchange(...make()));
  }

  async ask<Result>(message: object, extraSeconds = 0): Promise<Result> {
    const { message: answer } = await this.exchange(() => [{ message }, extraSeconds]);
    if (isFailure(answer)) throw errorOf(answer);
    return answer as Result;
  }

  create(start: Start, agentCount: number): Instance {
    return { id: this.nextId++, agentCount, start, inputs: [], notes: [] };
  }

  act(instance: Instance): Promise<Decision> {
    // The next tick comes once every episode that can go on has done so.
    if (this.calls.length === 0) queueMicrotask(() => process.nextTick(() => this.flush()));
    return new Promise((resolve, reject) => this.calls.push({ instance, resolve, reject }));
  }

  end({ id }: Instance): void {
    this.ended.push(id);
  }

  private flush(): void {
    const { calls } = this;
    this.calls = [];
    const size = Math.ceil(calls.length / Math.ceil(calls.length / this.link.mostCalls));
    for (let first = 0; first < calls.length; first += size) void this.send(calls.slice(first, first + size));
  }

  private async send(calls: readonly Call[]): Promise<void> {
    try {
      const { message, arrays } = await this.exchange(() => this.frameOf(calls.map(({ instance }) => instance)));
      if (isFailure(message)) throw errorOf(message);
      let at = 0;
      for (const [index, call] of calls.entries()) {
        const answer = (message as (Answer | null)[] | null)?.[index];
        const first = at;
        at += answer ? 0 : call.instance.agentCount;
        if (answer) this.settle(call, answer);
        else if (arrays.length === 0) throw new ProcessError(NONSENSE);
        else call.resolve(arrays[0].subarray(first, at));
      }
    } catch (error) {
      for (const { instance, reject } of calls) reject(this.errorFor(instance, error));
    }
  }

  private errorFor({ id }: Instance, error: unknown): unknown {
    if (!(error instanceof ProcessError) || !error.isFatal || this.link.culprit === id) return error;
    return new ProcessError(error.message, error.kind, error.traceback, true, true);
  }

  private settle({ instance, resolve, reject }: Call, answer: Answer): void {
    if (Array.isArray(answer)) resolve(flat(answer));
    else if (isFailure(answer)) reject(errorOf(answer));
    else if (!Array.isArray(answer.actions)) reject(new ProcessError(NONSENSE));
    else {
      instance.notes = Array.isArray(answer.notes) ? answer.notes : [answer.notes];
      resolve(flat(answer.actions));
    }
  }

  private frameOf(instances: readonly Instance[]): [Frame, number] {
    const start = instances.flatMap(({ id, start }) => (start ? [{ id, ...start }] : []));
    for (const instance of instances) instance.start = undefined;
    const message = { call: "act", start, end: this.ended.splice(0), ids: instances.map(({ id }) => id) };
    const arrays = this.buffers.map((_, part) => this.gather(instances, part));
    return [{ message, arrays }, start.some(({ isFirst }) => isFirst) ? STARTING_SECONDS : 0];
  }

  private gather(instances: readonly Instance[], part: number): Uint8Array {
    let size = 0;
    for (const { inputs } of instances) for (const piece of inputs[part]) size += piece.byteLength;
    if (size > this.buffers[part].length) this.buffers[part] = new Uint8Array(2 * size);
    const buffer = this.buffers[part];
    let at = 0;
    for (const { inputs } of instances) {
      for (const piece of inputs[part]) {
        buffer.set(piece, at);
        at += piece.byteLength;
      }
    }
    return buffer.subarray(0, size);
  }
}
