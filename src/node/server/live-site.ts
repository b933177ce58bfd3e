// What a server that was given `--policy` adds to its page, and how it answers that page. src/runtime/live.ts has the protocol.
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { isPlainObject, parseInput } from "../../core/config.js";
import { InputError } from "../../core/errors.js";
import type { ConfigInput } from "../../core/game.js";
import { LIMITS } from "../../core/limits.js";
import { MAX_SEED } from "../../core/random.js";
import { GAMES_PATH, SERVED_ID, type Served, type Steps, TOKEN_HEADER } from "../../runtime/live.js";
import { NO_NETWORK, SLOT_START } from "../../runtime/replay-page.js";
import type { LiveGames } from "./live-games.js";
import { type Site, Status } from "./server.js";

/** Room for all the steps of the longest game that a page shows, which a resumed game sends at once. */
export const MOST_BODY_BYTES = 32_000_000;
const MOST_AGENTS = 1000;
const TOKEN_BYTES = 32;

/** No other site may frame the page, or keep a handle on its window. */
const PAGE_HEADERS = {
  "content-security-policy": "frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "cross-origin-opener-policy": "same-origin",
};

const AGENTS = z.array(z.int().min(0).max(MOST_AGENTS)).max(MOST_AGENTS);
const STEP = z.int().min(0).max(LIMITS.steps);

const GROUP = z.strictObject({
  policy: z.string(),
  agents: AGENTS.min(1),
  thinksAlong: z.boolean(),
  assignments: z
    .array(z.strictObject({ step: STEP, agents: AGENTS }))
    .min(1)
    .optional(),
});

const OPENING = z.strictObject({
  tab: z.string().max(100),
  start: z.strictObject({
    config: z.custom<ConfigInput>(isPlainObject, "must be a group of keys."),
    seed: z.int().min(0).max(MAX_SEED),
    groups: z.array(GROUP).min(1).max(MOST_AGENTS),
    handover: STEP,
    playsAlone: z.boolean().optional(),
  }),
});

/** The env checks the actions as it plays them. */
const STEPS = z.strictObject({
  steps: z.custom<Steps>((steps) => Array.isArray(steps) && steps.every(Array.isArray), "must be lists of actions."),
});

async function readJson(request: IncomingMessage): Promise<unknown> {
  const text = Buffer.concat(await request.toArray()).toString();
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError("The request is not JSON.", { cause });
  }
}

function refuse(response: ServerResponse, status: Status, message: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", connection: "close" }).end(message);
}

export class LiveSite implements Site {
  readonly headers = PAGE_HEADERS;
  private readonly token = randomBytes(TOKEN_BYTES).toString("hex");

  constructor(
    private readonly plainPage: string,
    private readonly offer: Pick<Served, "game" | "teams">,
    private readonly games: LiveGames,
  ) {}

  page({ headers }: IncomingMessage): string {
    const isLinked = ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
    const served: Served = { ...this.offer, token: this.token, isLinked };
    // A file's name could otherwise close the element.
    const json = JSON.stringify(served).replaceAll("<", "\\u003c");
    return this.plainPage
      .replace(NO_NETWORK, `${NO_NETWORK}; connect-src 'self'`)
      .replace(SLOT_START, () => `<script type="application/json" id="${SERVED_ID}">${json}</script>\n${SLOT_START}`);
  }

  async post(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!this.isFromPage(request)) {
      return refuse(response, Status.Forbidden, "The server has been started again since. Reload the page.");
    }
    // Node reads no more of a body than its stated length, and a body without one is refused here.
    if (!(Number(request.headers["content-length"]) <= MOST_BODY_BYTES)) {
      return refuse(response, Status.TooLarge, `The server takes at most ${MOST_BODY_BYTES} bytes in one request.`);
    }
    const { url = "" } = request;
    try {
      if (url === GAMES_PATH) this.open(await readJson(request), response);
      else if (url.startsWith(`${GAMES_PATH}/`)) await this.ask(url, await readJson(request), response);
      else refuse(response, Status.NotFound, "");
    } catch (error) {
      refuse(response, error instanceof InputError ? Status.BadRequest : Status.Fault, (error as Error).message);
    }
  }

  private isFromPage({ headers }: IncomingMessage): boolean {
    const [given, own] = [Buffer.from(String(headers[TOKEN_HEADER])), Buffer.from(this.token)];
    return headers.origin === `http://${headers.host}` && given.length === own.length && timingSafeEqual(given, own);
  }

  /** The response stays open, so that its end tells of a tab that has been closed or reloaded, or has crashed. */
  private open(body: unknown, response: ServerResponse): void {
    const { tab, start } = parseInput("request", OPENING, body);
    if (response.destroyed) return;
    const id = this.games.open(tab, start, () => response.end());
    response.on("close", () => this.games.end(id));
    const location = `${GAMES_PATH}/${id}`;
    // Some browsers pass on a response only once its body has begun.
    response.writeHead(Status.Created, { location, "content-type": "application/json" }).write("\n");
  }

  private async ask(path: string, body: unknown, response: ServerResponse): Promise<void> {
    const reply = await this.games.ask(path.slice(GAMES_PATH.length + 1), parseInput("request", STEPS, body).steps);
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  }
}
