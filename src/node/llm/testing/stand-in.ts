// A server on loopback that speaks the Chat Completions API as a test tells it to.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Message } from "../chat.js";

export interface Seen {
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: { readonly messages: readonly Message[] } & Readonly<Record<string, unknown>>;
  /** When it came, by `Date.now`. */
  readonly time: number;
}

/** A body that is text is sent as it is. "drop" closes the connection at once, and "cut" halfway through a body. */
export type Scripted = { status?: number; headers?: Record<string, string>; body: unknown } | "drop" | "cut";

export interface StandIn {
  /** The value for OPENAI_BASE_URL. */
  readonly url: string;
  readonly requests: Seen[];
  readonly mostAtOnce: number;
  close(): Promise<void>;
}

export function says(message: string | object, finishReason = "stop"): { body: Record<string, unknown> } {
  const fields = typeof message === "string" ? { content: message } : message;
  const choices = [{ index: 0, message: { role: "assistant", ...fields }, finish_reason: finishReason }];
  return { body: { choices, usage: { prompt_tokens: 1000, completion_tokens: 10, total_tokens: 1010 } } };
}

export function fails(status: number, message: string, headers?: Record<string, string>, code?: string): Scripted {
  return { status, headers, body: { error: { message, code } } };
}

/** Why a strict server would refuse these messages, if it would. */
function faultIn(messages: readonly Message[]): string | undefined {
  let unanswered: string[] = [];
  for (const message of messages) {
    if (message.role === "tool") {
      if (unanswered.shift() !== message.tool_call_id) return "A tool message answers no call.";
      continue;
    }
    if (unanswered.length > 0) return "A call has no reply.";
    const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
    unanswered = calls.map(({ id }) => id);
    if (new Set(unanswered).size < calls.length || unanswered.includes("")) return "An id is missing or repeated.";
    if (calls.some((call) => !/^\{.*\}$/s.test(call.function.arguments))) return "Arguments are not JSON.";
    if (!message.content && calls.length === 0) return "A message is empty.";
  }
  return undefined;
}

/** `respond` gets each request and the number of those before it. */
export async function startStandIn(
  respond: (request: Seen, index: number) => Scripted | Promise<Scripted> = () => says("wait"),
): Promise<StandIn> {
  const requests: Seen[] = [];
  let [atOnce, mostAtOnce] = [0, 0];
  const server = createServer(async (request, response) => {
    const { url = "", headers } = request;
    const seen = { url, headers, body: (await json(request)) as Seen["body"], time: Date.now() };
    const index = requests.push(seen) - 1;
    mostAtOnce = Math.max(mostAtOnce, ++atOnce);
    const fault = faultIn(seen.body.messages);
    const reply = fault === undefined ? await respond(seen, index) : fails(400, fault);
    atOnce--;
    if (reply === "drop") response.destroy();
    else if (reply === "cut") response.write('{"choices": [', () => response.destroy());
    else {
      response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
      response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    get mostAtOnce() {
      return mostAtOnce;
    },
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
