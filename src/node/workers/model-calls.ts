// Carries a thread's questions for a language model to the thread's owner, and the answers back.
import { once } from "node:events";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { AskModel, Gateway, ModelReply, Question } from "../llm/gateway.js";
import { errorReply, type Reply, resultOf, type WorkerSetup } from "./messages.js";

export interface ModelCall {
  readonly question: Question;
  /** Takes the one reply. */
  readonly port: MessagePort;
}

/** A process that has workers plays one run, so they all share it. */
let gateway: Promise<Gateway> | undefined;

/** The timeout for one call, if the user gave any. */
export function modelTimeoutOf({ timeout, isUsualTimeout }: WorkerSetup): number | undefined {
  return isUsualTimeout ? undefined : timeout;
}

/** The thread's end. */
export function askThrough(owner: MessagePort): AskModel {
  return async (question) => {
    const { port1, port2 } = new MessageChannel();
    owner.postMessage({ question, port: port2 } satisfies ModelCall, [port2]);
    const [reply] = await once(port1, "message");
    port1.close();
    return resultOf(reply) as ModelReply;
  };
}

/** The owner's end. It never rejects. */
export async function answerCall(
  { question, port }: ModelCall,
  setup: WorkerSetup,
  signal: AbortSignal,
): Promise<void> {
  gateway ??= import("../llm/gateway.js").then(({ Gateway }) => new Gateway(modelTimeoutOf(setup)));
  const response = gateway.then((loaded) => loaded.ask(question, signal));
  port.postMessage(await response.then((result): Reply => ({ result }), errorReply));
}
