import type { Place } from "../../../../src/core/policy.js";
import { type Agent, FAILED } from "../../../../src/games/cogsguard/state/agent.js";
import { Act } from "../../../../src/games/cogsguard/vocabulary.js";
import type { Session } from "../../../session/session.js";
import type { Highlight, Selection, Viewpoint } from "../../../viewpoint.js";
import { lastOrder } from "../scene/effects.js";
import { MOVES, tileOf, worldOf } from "../tiles.js";
import { type Advice, advise } from "./advice.js";
import { Errand } from "./errand.js";
import { whyMoveFailed } from "./outlook.js";

/** By `KeyboardEvent.code`, so that WASD keeps its shape on any layout. */
const KEY_ACTIONS: Readonly<Record<string, Act | undefined>> = {
  ArrowUp: Act.North,
  ArrowDown: Act.South,
  ArrowLeft: Act.West,
  ArrowRight: Act.East,
  KeyW: Act.North,
  KeyS: Act.South,
  KeyA: Act.West,
  KeyD: Act.East,
  KeyX: Act.Noop,
};

/** A shorter press is one step, however fast the clock runs. */
const HOLD_MILLISECONDS = 160;

/** Turns a person's keys and clicks into the actions of their agent. */
export class Driver {
  errand: Errand | undefined;
  private readonly session: Session;
  private readonly viewpoint: Viewpoint;
  /** The press that the running clock takes next. A later one replaces it, so that moves never pile up. */
  private pressed: Act | undefined;
  private held: { readonly action: Act; readonly since: number }[] = [];
  private pausesAfterErrand = false;
  private seen = { tick: -1, agent: -1 };
  private hint: Advice | undefined;

  constructor(session: Session, viewpoint: Viewpoint) {
    this.session = session;
    this.viewpoint = viewpoint;
  }

  get advice(): Advice | undefined {
    return this.session.isLive ? this.hint : undefined;
  }

  /** Why the errand is stuck, or why the last move failed. */
  get trouble(): string | undefined {
    const { session } = this;
    if (this.errand !== undefined) return this.errand.trouble;
    const order = lastOrder(session, session.agent);
    if (this.agent.lastAction !== FAILED || !MOVES.includes(order)) return undefined;
    return whyMoveFailed(worldOf(session.before), session.agent, order);
  }

  private get agent(): Agent {
    return worldOf(this.session.env).agents[this.session.agent];
  }

  /** Returns the function that lets go again. */
  attach(): () => void {
    const { session, viewpoint } = this;
    const listeners = new AbortController();
    const unsubscribe = session.subscribe(() => this.update());
    session.pilot = () => this.nextAction();
    viewpoint.onKey = (event) => this.onKey(event);
    viewpoint.onPick = (picked, isSecondary) => this.onPick(picked, isSecondary);
    window.addEventListener("keyup", (event) => this.release(KEY_ACTIONS[event.code]), listeners);
    window.addEventListener("blur", () => this.held.splice(0), listeners);
    this.follow();
    this.update();
    return () => {
      listeners.abort();
      unsubscribe();
      session.pilot = viewpoint.onKey = viewpoint.onPick = undefined;
      viewpoint.highlights = [];
    };
  }

  /** One action: at once while paused, or else at the next tick. */
  press(action: Act): void {
    const { session } = this;
    this.stop();
    if (session.playing && session.isLive) this.pressed = action;
    else session.act(action);
    this.follow();
  }

  /** Starts the clock. If it was paused, it is paused again at the end. */
  goTo(tile: Place): void {
    const { session } = this;
    this.stop();
    this.errand = new Errand(worldOf(session.env), this.agent, tile);
    this.pausesAfterErrand = !session.playing && !this.errand.isOver;
    if (this.pausesAfterErrand) session.setPlaying(true);
    this.show();
  }

  takeAdvice(): void {
    const target = this.advice?.target;
    if (target === undefined) return;
    this.goTo(target);
    this.follow();
  }

  stop(): void {
    this.errand = undefined;
    this.endErrand();
    this.show();
  }

  follow(): void {
    this.viewpoint.follows = true;
    this.viewpoint.select({ tile: tileOf(this.agent), piece: this.session.agent });
  }

  private endErrand(): void {
    if (!this.pausesAfterErrand) return;
    this.pausesAfterErrand = false;
    this.session.setPlaying(false);
  }

  private onKey(event: KeyboardEvent): boolean {
    if (this.session.ended || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return false;
    const action = KEY_ACTIONS[event.code];
    if (action !== undefined) this.onMoveKey(action, event.repeat);
    else if (event.code === "KeyG") this.takeAdvice();
    else if (event.code === "Escape" && this.errand?.isOver === false) this.stop();
    else return false;
    return true;
  }

  private onMoveKey(action: Act, isRepeat: boolean): void {
    const { playing, fraction, queued } = this.session;
    if (!isRepeat) this.held.push({ action, since: performance.now() });
    // While paused, a held key plays a tick whenever the last one has slid into place.
    if (!isRepeat || (!playing && fraction === 1 && queued.length === 0)) this.press(action);
  }

  private release(action: Act | undefined): void {
    this.held = this.held.filter((key) => key.action !== action);
  }

  /** A secondary click inspects what a plain one would walk to. */
  private onPick(picked: Selection, isSecondary: boolean): boolean {
    if (picked.piece !== undefined || !this.session.isLive) return false;
    if (isSecondary) {
      this.viewpoint.follows = false;
      this.viewpoint.select(picked);
    } else this.goTo(picked.tile);
    return true;
  }

  private nextAction(): Act | undefined {
    const { pressed } = this;
    const key = this.held.at(-1);
    const isHeld = this.session.playing && key !== undefined && performance.now() - key.since > HOLD_MILLISECONDS;
    this.pressed = undefined;
    return pressed ?? (isHeld ? key.action : this.errand?.action);
  }

  private update(): void {
    const { tick, agent, isLive, env } = this.session;
    if (tick === this.seen.tick && agent === this.seen.agent) return;
    const goesOn = isLive && tick === this.seen.tick + 1 && agent === this.seen.agent;
    this.seen = { tick, agent };
    if (goesOn && this.errand?.isOver === false) this.errand.review();
    else this.errand = undefined;
    if (this.errand?.isOver !== false) this.endErrand();
    if (isLive) this.hint = advise(worldOf(env), this.agent);
    this.show();
  }

  private show(): void {
    const { errand, advice } = this;
    const highlights: Highlight[] = [];
    if (errand?.isOver === false) {
      highlights.push({ style: "path", tiles: errand.route }, { style: "target", tiles: [errand.target] });
    } else if (advice?.target !== undefined) {
      highlights.push({ style: "choice", tiles: [advice.target] });
    }
    this.viewpoint.highlights = highlights;
    this.viewpoint.notify();
  }
}
