import type { Place } from "../../../../src/core/policy.js";
import { type Agent, FAILED } from "../../../../src/games/cogsguard/state/agent.js";
import { Act } from "../../../../src/games/cogsguard/vocabulary.js";
import type { Session } from "../../../session/session.js";
import type { Highlight, Selection, ViewState } from "../../../view-state.js";
import { readNote } from "../notes.js";
import { lastOrder } from "../scene/effects.js";
import { MOVES, tileOf, worldOf } from "../tiles.js";
import { type Advice, advise } from "./advice.js";
import { Errand } from "./errand.js";
import type { Aims } from "./known-world.js";
import { whyMoveFailed } from "./obstacles.js";
import { type Steering, Walk } from "./walk.js";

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
/** A failure stays on show this long, unless a move succeeds. */
const COMPLAINT_TICKS = 24;

/** Turns a person's keys and clicks into the actions of their agent. */
export class Controller {
  /** The walk that is under way, to a picked tile or after the hint. */
  walk: Steering | undefined;
  /** Whether the person has used a building yet, and so knows what a bump is. */
  hasBumped = false;
  private readonly session: Session;
  private readonly viewState: ViewState;
  /** The press that the running clock takes next. A later one replaces it, so that moves never pile up. */
  private pressed: Act | undefined;
  private held: { readonly action: Act; readonly since: number }[] = [];
  private pausesAfterWalk = false;
  private seen = { tick: -1, agent: -1, isLive: false };
  private complaint: { readonly text: string; readonly until: number } | undefined;
  private hint: { readonly advice: Advice; readonly tick: number } | undefined;
  /** Whether the walk moves the camera, which is not following, when the agent would leave the screen. */
  private revealsAgent = false;

  constructor(session: Session, viewState: ViewState) {
    this.session = session;
    this.viewState = viewState;
  }

  get advice(): Advice | undefined {
    return this.session.isLive && !(this.walk instanceof Walk) ? this.presentAdvice() : undefined;
  }

  /** Why the walk is stuck, or why a recent move failed. */
  get trouble(): string | undefined {
    return this.session.isLive ? (this.walk?.trouble ?? this.complaint?.text) : undefined;
  }

  private get agent(): Agent {
    return worldOf(this.session.env).agents[this.session.agent];
  }

  /** Returns the function that lets go again. */
  attach(): () => void {
    const { session, viewState } = this;
    const unsubscribe = session.subscribe(() => this.update());
    session.actionSource = (agent) => (agent === session.agent ? this.nextAction() : undefined);
    viewState.onKey = (event) => this.onKey(event);
    viewState.onPick = (picked, isSecondary) => this.onPick(picked, isSecondary);
    this.follow();
    this.update();
    return () => {
      unsubscribe();
      session.actionSource = viewState.onKey = viewState.onPick = undefined;
      viewState.highlights = [];
    };
  }

  /** Hears when keys are let go, until the returned function is called. */
  listenTo(window: Window): () => void {
    const listeners = new AbortController();
    window.addEventListener("keyup", (event) => this.release(KEY_ACTIONS[event.code]), listeners);
    window.addEventListener("blur", () => this.held.splice(0), listeners);
    return () => listeners.abort();
  }

  /** One action: at once while paused, or else at the next tick. */
  press(action: Act): void {
    const { session } = this;
    this.stop();
    if (session.playing && session.isLive) this.pressed = action;
    else session.act(action);
    this.follow();
  }

  goTo(tile: Place): void {
    const { session, viewState } = this;
    this.setOut(new Walk(worldOf(session.env), this.agent, tile));
    if (this.walk === undefined) return;
    // Someone who has only moved or fitted the view keeps it, as long as their agent is in it.
    if (viewState.selection?.piece !== session.agent) this.follow();
    this.revealsAgent = !viewState.follows;
    this.reveal();
  }

  /** From the past, it first goes back to the game. */
  takeAdvice(): void {
    const { session } = this;
    if (session.ended) return;
    if (!session.isLive) session.seek(session.timeline.length);
    if (!(this.walk instanceof Errand && session.playing))
      this.setOut(new Errand(worldOf(session.env), this.agent, () => this.presentAdvice()));
    this.follow();
  }

  stop(): void {
    this.walk = undefined;
    this.restoreClock();
    this.show();
  }

  follow(): void {
    this.viewState.follows = true;
    this.viewState.select({ tile: tileOf(this.agent), piece: this.session.agent });
  }

  /** Starts the clock. If it was paused, it is paused again at the end. */
  private setOut(walk: Steering): void {
    const { session } = this;
    this.stop();
    this.walk = walk;
    this.complaint = undefined;
    this.revealsAgent = false;
    this.dropWalkIfOver();
    this.pausesAfterWalk = !session.playing && this.walk !== undefined;
    if (this.pausesAfterWalk) session.setPlaying(true);
    this.show();
  }

  private reveal(): void {
    if (this.revealsAgent) this.viewState.reveal({ tile: tileOf(this.agent), piece: this.session.agent });
  }

  private presentAdvice(): Advice {
    const { tick, env } = this.session;
    if (this.hint?.tick !== tick)
      this.hint = { advice: advise(worldOf(env), this.agent, this.hint?.advice, this.aims()), tick };
    return this.hint.advice;
  }

  private aims(): Aims {
    const { notes, env } = this.session.notes;
    return notes.map((note, agent) => readNote(note, worldOf(env), agent).target);
  }

  private restoreClock(): void {
    if (!this.pausesAfterWalk) return;
    this.pausesAfterWalk = false;
    this.session.setPlaying(false);
  }

  private onKey(event: KeyboardEvent): boolean {
    if (this.session.ended || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return false;
    const action = KEY_ACTIONS[event.code];
    if (action !== undefined) this.onMoveKey(action, event.repeat);
    else if (event.code === "KeyG") this.takeAdvice();
    else if (event.code === "Escape" && this.walk !== undefined) this.stop();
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
      this.viewState.follows = false;
      this.viewState.select(picked);
    } else this.goTo(picked.tile);
    return true;
  }

  private nextAction(): Act | undefined {
    const { pressed } = this;
    const key = this.held.at(-1);
    const isHeld = this.session.playing && key !== undefined && performance.now() - key.since > HOLD_MILLISECONDS;
    this.pressed = undefined;
    return pressed ?? (isHeld ? key.action : this.walk?.action);
  }

  private update(): void {
    const { tick, agent, isLive } = this.session;
    const { seen } = this;
    if (tick === seen.tick && agent === seen.agent && isLive === seen.isLive) return;
    this.seen = { tick, agent, isLive };
    if (isLive && tick === seen.tick + 1 && agent === seen.agent) this.reviewTick();
    else this.walk = this.complaint = this.hint = undefined;
    if (this.walk === undefined) this.restoreClock();
    this.show();
  }

  private reviewTick(): void {
    const { session, walk } = this;
    const { lastAction, cell } = this.agent;
    this.hasBumped ||= MOVES.includes(lastAction) && cell === worldOf(session.before).agents[session.agent].cell;
    if (MOVES.includes(lastAction) || session.tick > (this.complaint?.until ?? 0)) this.complaint = undefined;
    if (walk === undefined && lastAction === FAILED) {
      this.complain(whyMoveFailed(worldOf(session.before), session.agent, lastOrder(session, session.agent)));
    }
    if (walk !== undefined) this.reveal();
    walk?.review();
    this.dropWalkIfOver();
  }

  private dropWalkIfOver(): void {
    if (!this.walk?.isOver) return;
    this.complain(this.walk.trouble);
    this.walk = undefined;
  }

  private complain(text: string | undefined): void {
    this.complaint = text === undefined ? undefined : { text, until: this.session.tick + COMPLAINT_TICKS };
  }

  private show(): void {
    const { walk, advice } = this;
    const target = (walk ?? advice)?.target;
    // The hint's way is drawn too, since its target may be off the screen, and another way may cost more.
    const route = walk?.route ?? advice?.path ?? [];
    const highlights: Highlight[] = [];
    if (route.length > 0) highlights.push({ style: "path", tiles: [tileOf(this.agent), ...route] });
    if (target !== undefined) highlights.push({ style: walk === undefined ? "choice" : "target", tiles: [target] });
    this.viewState.highlights = highlights;
    this.viewState.notify();
  }
}
