import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { type Crew, TrainingError } from "../learn/algorithm.js";
import type { RunPlan } from "../learn/run/plan.js";
import type { Task } from "../learn/run/tasks.js";
import { type HandCalls, unpackError } from "./crew-messages.js";

const NO_TIMEOUT = -1;

export interface RunCrew extends Crew<Task, unknown> {
  /** Stops the hands. Tasks in hand give no result, so a trainer that waits for one goes no further. */
  close(): Promise<void>;
}

interface Member extends HandCalls {
  close(): Promise<unknown>;
}

function startThread(plan: RunPlan): Member {
  const worker = new Worker(new URL("../node/crew-thread.js", import.meta.url), { workerData: plan, stdout: true });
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

/** Even a lone hand has a thread of its own, so that Ctrl-C and the deadline can stop it in the middle of a job. */
export async function startCrew(plan: RunPlan, size: number): Promise<RunCrew> {
  const members = Array.from({ length: size }, () => startThread(plan));
  const close = async (): Promise<void> => void (await Promise.all(members.map((member) => member.close())));
  try {
    await Promise.all(members.map((member) => member.ready()));
  } catch (error) {
    await close();
    throw error;
  }
  return { size, run: (hand, task) => members[hand].run(task), close };
}
