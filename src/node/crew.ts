import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { type Course, type Crew, TrainingError } from "../learn/algorithm.js";
import { findAlgorithm } from "../learn/algorithms.js";
import type { RunPlan } from "../learn/run/plan.js";
import { createRunHand, type Task } from "../learn/run/tasks.js";
import { type HandCalls, unpackError } from "./crew-messages.js";
import { namesFiles } from "./policy-loader.js";

const NO_TIMEOUT = -1;

export interface RunCrew extends Crew<Task, unknown> {
  /** Stops the hands. Tasks in hand never end, so a trainer that waits for one goes no further. */
  close(): Promise<void>;
}

interface Member extends HandCalls {
  close(): Promise<unknown>;
}

function never(): Promise<never> {
  return new Promise(() => {});
}

function startThread(plan: RunPlan): Member {
  const worker = new Worker(new URL("./crew-thread.js", import.meta.url), { workerData: plan, stdout: true });
  // What a teacher prints must not mix with --json.
  worker.stdout.on("data", (chunk) => process.stderr.write(chunk));
  const calls = createBirpc<HandCalls>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => void worker.on("message", listener),
      timeout: NO_TIMEOUT,
    },
  );
  let death: Error | undefined;
  function die(reason: string): void {
    death ??= new TrainingError(`A worker thread stopped: ${reason}`);
    calls.$close(death);
  }
  worker.on("error", (error) => die(error instanceof Error ? error.message : String(error)));
  worker.on("exit", (status) => die(`It exited with status ${status}.`));
  const fail = (thrown: Error): never => {
    throw death ?? unpackError(thrown);
  };
  return {
    ready: () => calls.ready().catch(fail),
    run: (task) => calls.run(task).catch(fail),
    close: () => worker.removeAllListeners("exit").removeAllListeners("message").terminate(),
  };
}

function startHere(plan: RunPlan, course: Course): Member {
  const hand = createRunHand(findAlgorithm(plan.algorithm), course, plan.settings);
  let isClosed = false;
  let idle: Promise<unknown> = Promise.resolve();
  return {
    ready: async () => {},
    run(task) {
      // Copies, as between threads: both sides reuse their arrays.
      const copy = structuredClone(task);
      const result = idle.then(async () => {
        // Signals and timers are heard only when the event loop turns.
        await setImmediate();
        return isClosed ? never() : structuredClone(await hand(copy));
      });
      idle = result.catch(() => undefined);
      return result;
    },
    async close() {
      isClosed = true;
    },
  };
}

/** A lone hand works in this thread, unless it runs a user's code, which could hang there beyond the reach of Ctrl-C. */
export async function startCrew(plan: RunPlan, course: Course, size: number): Promise<RunCrew> {
  const isHere = size === 1 && !namesFiles(course.game, plan.imitate ?? "");
  const members = isHere ? [startHere(plan, course)] : Array.from({ length: size }, () => startThread(plan));
  const close = async (): Promise<void> => void (await Promise.all(members.map((member) => member.close())));
  try {
    await Promise.all(members.map((member) => member.ready()));
  } catch (error) {
    await close();
    throw error;
  }
  return { size, run: (hand, task) => members[hand].run(task), close };
}
