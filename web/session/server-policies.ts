import { InputError, quote } from "../../src/core/errors.js";
import type { Action } from "../../src/core/game.js";
import {
  type Answer,
  GAMES_PATH,
  isPaidFor,
  type Lapse,
  type LiveFailure,
  type LiveReply,
  type LiveStart,
  TOKEN_HEADER,
} from "../../src/runtime/live.js";
import type { Server } from "./protocol.js";

/** The policies think ahead of the cursor for at most this long. Most finish their game, and a slow one wastes little. */
const MOST_AHEAD_MS = 60_000;

/** A policy failed in the server. */
export class ServerFailure extends Error {
  constructor(readonly failure: LiveFailure) {
    super(failure.reason);
  }
}

/** The game as the server has it in hand. */
interface Opened {
  /** Stays open for as long as the game does. */
  readonly response: Response;
  /** How many steps the server has been told. */
  told: number;
}

/**
 * The policies of one session that run in the page's server. That keeps one game for each tab, so a session asks only
 * while it is shown. If another has taken its place meanwhile, it opens its game again, and the policies think along.
 */
export class ServerPolicies {
  private readonly answers = new Map<number, Answer>();
  /** By step, how long the policies had thought by then. */
  private readonly spent: number[] = [];
  /** Opening the game again repeats them, so each is told once. */
  private readonly lapses = new Map<string, Lapse>();
  /** The last step for which a model was called. The next call waits until the cursor is there. */
  private paidAt = 0;
  private lapsesTold = 0;
  private opened: Opened | undefined;
  /** It is thrown once the answers before it have been played. */
  private failure: LiveFailure | undefined;
  private cursor: number | undefined;
  private onCursor: (() => void) | undefined;

  /** `onThinking` is told the step that the policies are about to think of, and undefined once they are up to date. */
  constructor(
    private readonly server: Server,
    private readonly start: LiveStart,
    private readonly history: (readonly Action[])[],
    private readonly onThinking: (step: number | undefined) => void,
  ) {}

  /** Undefined while the session is not shown. */
  moveCursor(tick: number | undefined): void {
    this.cursor = tick;
    this.onCursor?.();
  }

  /** Takes a step that has been played after the recording. */
  add(actions: readonly Action[]): void {
    this.history.push(actions);
  }

  /** Ask for the steps in their order. */
  async answerAt(step: number): Promise<Answer> {
    this.answers.delete(step - 1);
    let spent = this.spent[step] ?? this.spent[step - 1] ?? 0;
    for (let reached = step; ; ) {
      const answer = this.answers.get(step);
      this.spent[step] = spent;
      if (answer !== undefined) return answer;
      if (this.failure !== undefined) throw new ServerFailure(this.failure);
      // This also reports the steps so far, without which the cursor could come no nearer.
      this.onThinking(reached);
      while (!this.isWanted(step)) await this.nextCursor();
      const askedAt = performance.now();
      const answers = await this.ask();
      spent += performance.now() - askedAt;
      for (const each of answers) if (each.step >= step) this.answers.set(each.step, each);
      for (const lapse of answers.flatMap(({ lapses = [] }) => lapses)) this.lapses.set(JSON.stringify(lapse), lapse);
      this.paidAt = answers.findLast(isPaidFor)?.step ?? this.paidAt;
      reached = (answers.at(-1)?.step ?? -1) + 1;
      if (reached > this.history.length) this.onThinking(undefined);
    }
  }

  /** Those since the last call. */
  takeLapses(): Lapse[] {
    const told = this.lapsesTold;
    this.lapsesTold = this.lapses.size;
    return [...this.lapses.values()].slice(told);
  }

  /** Tells the policies how the game came out, and frees them. The game is whole even if the server is gone by now. */
  async finish(): Promise<void> {
    if (this.opened !== undefined) await this.ask().catch(() => undefined);
    this.close();
  }

  close(): void {
    this.opened?.response.body?.cancel().catch(() => undefined);
    this.opened = undefined;
  }

  private nextCursor(): Promise<void> {
    return new Promise((resolve) => {
      this.onCursor = resolve;
    });
  }

  private isWanted(step: number): boolean {
    const { cursor, spent, paidAt } = this;
    if (cursor === undefined) return false;
    return cursor >= step || (cursor >= paidAt && spent[step] - spent[cursor] < MOST_AHEAD_MS);
  }

  /** Gives no answers if the server has ended the game. */
  private async ask(): Promise<readonly Answer[]> {
    const { server, start, history } = this;
    const isKnown = this.opened !== undefined && start.playsAlone;
    this.opened ??= { response: await this.post(GAMES_PATH, { tab: server.tab, start }), told: 0 };
    const steps = isKnown ? [] : history.slice(this.opened.told);
    this.opened.told = history.length;
    const response = await this.post(this.opened.response.headers.get("location") ?? "", { steps });
    const reply: LiveReply | null = await response.json().catch((cause) => this.throwGone(cause));
    if (reply === null) this.close();
    this.failure = reply?.failure;
    return reply?.answers ?? [];
  }

  private async post(path: string, body: object): Promise<Response> {
    const { origin, served } = this.server;
    const request = { method: "POST", headers: { [TOKEN_HEADER]: served.token }, body: JSON.stringify(body) };
    const response = await fetch(origin + path, request).catch((cause) => this.throwGone(cause));
    if (response.ok) return response;
    // A server that was started without --policy has no words for this.
    throw new InputError((await response.text()) || this.throwGone(response.status));
  }

  private throwGone(cause: unknown): never {
    const names = [...new Set(this.start.groups.map(({ policy }) => quote(policy)))].join(" and ");
    const advice = "Start it again with the same --policy, and reload the page.";
    throw new InputError(`The server that ran ${names} is gone. ${advice}`, { cause });
  }
}
