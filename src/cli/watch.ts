import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { WriteStream } from "node:tty";
import type { PolicyNote } from "../core/policy.js";
import type { Env } from "../runtime/env.js";
import { noteLines } from "./note-lines.js";
import { printLines, warnOfNoEffect } from "./output.js";
import { Screen, type ScreenListener } from "./screen.js";
import { stopped } from "./stopping.js";

export interface WatchOptions {
  /** Steps a second. */
  readonly speed?: number;
  readonly watch?: boolean;
  readonly json?: boolean;
}

/** A live episode or a replay. */
interface Show {
  readonly env: Env;
  readonly done: boolean;
  step(): unknown;
  /** By agent, for the last step. */
  notes(): readonly (PolicyNote | undefined)[];
}

const FRAME_MS = 33;
const WAITING_FRAME_MS = 100;
const MS_A_SECOND = 1000;
const SPEEDS = { least: 0.25, usual: 30, most: 100_000 };

/** Turns time and keys into steps to play. */
class Controls implements ScreenListener {
  private speed: number;
  private mode: "playing" | "paused" | "skipping" = "playing";
  private owed = 0;
  private lastAsked = performance.now();

  constructor(speed: number) {
    this.speed = speed;
  }

  press(key: string): void {
    if (key === "space") this.mode = this.mode === "paused" ? "playing" : "paused";
    if (key === "q" || key === "escape") this.mode = "skipping";
    if (key === "+" || key === "=" || key === "up") this.speed = Math.min(SPEEDS.most, this.speed * 2);
    if (key === "-" || key === "down") this.speed = Math.max(SPEEDS.least, this.speed / 2);
    if (key === "." || key === "right") {
      this.mode = "paused";
      this.owed++;
    }
  }

  /** The whole steps that have come due since the last call. */
  takeSteps(): number {
    const now = performance.now();
    if (this.mode === "playing") this.owed += ((now - this.lastAsked) / MS_A_SECOND) * this.speed;
    this.lastAsked = now;
    const steps = Math.floor(this.owed);
    this.owed -= steps;
    return this.mode === "skipping" ? Number.POSITIVE_INFINITY : steps;
  }

  /** `waitedMs` is how long the step in hand has taken. */
  hint(waitedMs: number): string {
    const thinking = waitedMs < MS_A_SECOND ? "" : `, thinking for ${Math.floor(waitedMs / MS_A_SECOND)} s`;
    const state = (this.mode === "playing" ? `${this.speed} steps/s` : this.mode) + thinking;
    return process.stdin.isTTY ? `${state}   space pause   . step   + - speed   q skip to the end` : state;
  }
}

/** Plays the steps that are due, until the frame ends. The rest are not made up for, so a slow policy builds no debt. */
async function playDue(show: Show, due: number, frameEnd: number): Promise<void> {
  for (let left = due; left > 0 && !show.done && !stopped.aborted && performance.now() < frameEnd; left--) {
    await show.step();
  }
}

async function animate(show: Show, out: WriteStream, speed: number, footer: () => string[]): Promise<void> {
  const controls = new Controls(speed);
  const colour = out.hasColors();
  const screen = new Screen(out, controls);
  const picture = (rows: number): string[] =>
    show.env.render({ colour, columns: screen.columns, rows }).trimEnd().split("\n");
  const draw = (waitedMs: number): void => {
    const below = [...noteLines(show.notes(), screen.columns), ...footer(), controls.hint(waitedMs)].slice(
      -Math.max(1, screen.rows - 1),
    );
    const rows = Math.max(1, screen.rows - below.length);
    screen.draw([...picture(rows).slice(0, rows), ...below]);
  };
  try {
    while (!show.done && !stopped.aborted) {
      const frameStart = performance.now();
      // While a policy thinks in its thread, the screen still answers keys.
      const redrawing = setInterval(() => draw(performance.now() - frameStart), WAITING_FRAME_MS);
      await playDue(show, controls.takeSteps(), frameStart + FRAME_MS).finally(() => clearInterval(redrawing));
      draw(0);
      await sleep(Math.max(0, frameStart + FRAME_MS - performance.now()));
    }
  } finally {
    screen.close();
  }
  if (!stopped.aborted) out.write(`${picture(Math.max(1, screen.rows - 1)).join("\n")}\n\n`);
}

/** Plays at full speed until the show ends or is stopped. A signal is heard only while the event loop has a turn. */
export async function playThrough(show: Show): Promise<void> {
  while (!show.done && !stopped.aborted) {
    const turnAt = performance.now() + FRAME_MS;
    while (!show.done && performance.now() < turnAt) {
      const pending = show.step();
      if (pending instanceof Promise) await pending;
    }
    await setImmediate();
  }
}

function terminalFor({ json }: WatchOptions): WriteStream | undefined {
  const out = json ? process.stderr : process.stdout;
  return out.isTTY && process.env.TERM !== "dumb" ? out : undefined;
}

/** Whether what a policy prints would land in the picture. */
export function sharesScreenWithPrints(options: WatchOptions): boolean {
  return terminalFor(options) !== undefined && process.stderr.isTTY;
}

export function warnOfWatchOptions(options: WatchOptions): void {
  const { watch: isWatched, speed, json } = options;
  if (isWatched && terminalFor(options) !== undefined) return;
  const reason = isWatched ? "there is no terminal to draw in" : "nothing is drawn in the terminal without --watch";
  if (isWatched && json) warnOfNoEffect("--watch", reason);
  if (speed !== undefined) warnOfNoEffect("--speed", reason);
}

/**
 * Plays a show in the terminal until it ends or Ctrl-C stops it, and leaves its last picture there.
 * With `json`, it draws on standard error. Without a terminal it plays at full speed and prints the last picture only.
 * `footer` gives lines to draw under the moving picture.
 */
export async function watch(show: Show, options: WatchOptions, footer = (): string[] => []): Promise<void> {
  const terminal = terminalFor(options);
  if (terminal !== undefined) return animate(show, terminal, options.speed ?? SPEEDS.usual, footer);
  await playThrough(show);
  if (!options.json) printLines([show.env.render().trimEnd(), ""]);
}
