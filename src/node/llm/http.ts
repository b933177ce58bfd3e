// One request to the model's server. Node's `fetch` gives up after five minutes without headers, which a model may need.
import { once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { InputError } from "../../core/errors.js";
import { redact } from "./secrets.js";

const ROUTE = "/chat/completions";
const EXAMPLE = "such as http://127.0.0.1:8080/v1";
const MOST_BODY_BYTES = 16_000_000;
/** A call in flight is paid for, so a run that is stopped gives its answer this long to arrive. */
const GRACE_MS = 2000;

export interface Endpoint {
  readonly url: URL;
  readonly key: string;
  /** The address without any key, for messages and files. */
  readonly address: string;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

/** The server that the environment names. No message repeats a value, since it may hold a key. */
export function readEndpoint(): Endpoint {
  const [base, key] = [process.env.OPENAI_BASE_URL, process.env.OPENAI_API_KEY].map((value) => value?.trim() ?? "");
  if (base === "") {
    throw new InputError(
      `A language model needs a server. Set OPENAI_BASE_URL to its address, ${EXAMPLE}, and OPENAI_API_KEY if it takes a key.`,
    );
  }
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base))
    throw new InputError(`OPENAI_BASE_URL must be an address that starts with http:// or https://, ${EXAMPLE}.`);
  if (/[^ -~]/.test(key))
    throw new InputError("OPENAI_API_KEY holds a line break or another character that no key has. Set it again.");
  const url = new URL(base);
  const folder = url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
  url.pathname = folder + ROUTE;
  return { url, key, address: redact(url.origin + folder) };
}

/** Text that was cut may end in half an emoji, for which servers refuse the whole request. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

async function readWhole(response: IncomingMessage): Promise<HttpResponse> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MOST_BODY_BYTES) throw new Error(`The response is larger than ${MOST_BODY_BYTES} bytes`);
    chunks.push(chunk);
  }
  const body = new TextDecoder().decode(Buffer.concat(chunks));
  return { status: response.statusCode ?? 0, headers: response.headers, body };
}

/**
 * Rejects if the connection fails, or with an AbortError after `seconds`. It follows no redirect, so the key goes to no
 * other server. Soon after `stop` aborts, the request goes on only for as long as the process does anyway.
 */
export async function post(
  { url, key }: Endpoint,
  json: unknown,
  seconds: number,
  stop: AbortSignal,
): Promise<HttpResponse> {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const headers = {
    "content-type": "application/json",
    accept: "application/json",
    "user-agent": "marchland",
    ...(key !== "" && { authorization: `Bearer ${key}` }),
  };
  stop.throwIfAborted();
  const late = new AbortController();
  const sent = request(url, { method: "POST", headers, signal: late.signal }).end(JSON.stringify(json, wellFormed));
  // Once the response has begun, reading it reports the same errors.
  sent.on("error", () => undefined);
  const timers = [setTimeout(() => late.abort(), seconds * 1000).unref()];
  const letGo = (): void => void timers.push(setTimeout(() => sent.socket?.unref(), GRACE_MS));
  stop.addEventListener("abort", letGo);
  try {
    return await readWhole((await once(sent, "response"))[0]);
  } catch (error) {
    throw late.signal.aborted ? late.signal.reason : error;
  } finally {
    timers.forEach(clearTimeout);
    stop.removeEventListener("abort", letGo);
  }
}
