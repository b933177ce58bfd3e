// Where every worker thread starts.
import { setImmediate } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { oneAtATime } from "../../core/jobs.js";
import { PolicyError } from "../../runtime/policy-runner.js";
import { faultOf } from "../policies/fault.js";
import { closeProcesses, settings } from "../policies/processes/settings.js";
import { loadUserGames } from "../policies/user-games.js";
import { Activity, DEFAULT_TIMEOUT_SECONDS, Heartbeat } from "./heartbeat.js";
import { errorReply, PolicyFault, type Reply, type Request } from "./messages.js";
import { askThrough, modelTimeoutOf } from "./model-calls.js";
import { serviceFor } from "./services.js";
import type { LastWord, ThreadData } from "./thread.js";
import { printDirectly } from "./thread-output.js";

const data: ThreadData = workerData;
const heartbeat = new Heartbeat(data.heartbeat);
printDirectly((isWriting) => {
  heartbeat.isExcused = isWriting;
});
const { timeout = DEFAULT_TIMEOUT_SECONDS, callables } = data.setup;
const askModel = askThrough(parentPort as MessagePort);
Object.assign(settings, { timeout, callables, heartbeat, askModel, modelTimeout: modelTimeoutOf(data.setup) });
await loadUserGames();
const service = await serviceFor(data, heartbeat);

function explain(error: unknown): Reply {
  if (error instanceof PolicyFault) return { fault: error.fault, report: error.report };
  if (!(error instanceof PolicyError)) return errorReply(error);
  return { fault: faultOf(error), turn: { seed: error.result.seed, step: error.result.steps } };
}

async function perform(request: Request): Promise<unknown> {
  if ("load" in request) return service.load(request.load);
  if ("together" in request) return service.performTogether?.(request.together);
  return "job" in request ? service.perform(request.job as never) : closeProcesses();
}

async function answer(request: Request): Promise<void> {
  const reply = await perform(request).then((result): Reply => ({ result }), explain);
  if (data.limitsMemory) {
    heartbeat.checkMemory();
    // A promise that a policy left rejected ends the thread here, during its own job and not the next.
    await setImmediate();
  }
  heartbeat.enter(0, Activity.Idle);
  heartbeat.isExcused = true;
  parentPort?.postMessage(reply);
  heartbeat.isExcused = false;
}

parentPort?.on("message", oneAtATime(answer));
process.on("exit", () => parentPort?.postMessage({ exitStack: new Error().stack } satisfies LastWord));
