import { findView } from "../games/registry.js";
import type { Point } from "../points.js";
import type { Scene } from "../scene.js";
import type { Session } from "../session/session.js";
import type { GameView } from "../view.js";
import type { Selection, ViewState } from "../view-state.js";
import { Camera } from "./camera.js";
import { createViewState } from "./painting.js";

/** The camera closes most of its distance to what it follows in this long. */
const FOLLOW_SECONDS = 0.15;
/** Nearer than this many pixels, the camera has arrived. */
const ARRIVED_PIXELS = 0.3;

export const ZOOM_STEP = 1.4;

/** A session's scene as one viewer sees it, and what pointer and keyboard can do to it. */
export class Board {
  readonly session: Session;
  readonly view: GameView;
  readonly viewState: ViewState;
  readonly scene: Scene;
  readonly camera: Camera;

  private readonly lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(session: Session) {
    this.session = session;
    this.view = findView(session.setup.game);
    this.viewState = createViewState(this.view, session.served.length > 0);
    this.scene = this.view.createScene(session, this.viewState);
    this.camera = new Camera(this.scene.bounds, session.people.length > 0 ? this.scene.home : undefined);
    this.viewState.reveal = (selection) => this.reveal(selection);
  }

  /** Returns whether the game's picture has changed. */
  passTime(seconds: number): boolean {
    const hasChanged = this.session.passTime(seconds, this.view.ticksPerSecond);
    if (this.lessMotion.matches) this.session.fraction = 1;
    if (this.viewState.follows) this.follow(this.lessMotion.matches ? 1 : 1 - Math.exp(-seconds / FOLLOW_SECONDS));
    return hasChanged;
  }

  pick(picked: Selection | undefined, isSecondary: boolean): void {
    if (picked !== undefined && this.viewState.onPick?.(picked, isSecondary)) this.viewState.notify();
    else this.viewState.select(isSecondary ? undefined : picked);
  }

  hover(hovered: Selection | undefined): void {
    const { viewState } = this;
    if (JSON.stringify(hovered) === JSON.stringify(viewState.hover)) return;
    viewState.hover = hovered;
    viewState.notify();
  }

  at(screenPoint: Point): Selection | undefined {
    return this.scene.pick?.(this.camera.toScene(screenPoint));
  }

  /** Selects something, and brings it on screen. */
  show(selection: Selection): void {
    this.reveal(selection);
    this.viewState.select(selection);
  }

  nudge(right: number, down: number): void {
    const selection = this.scene.nudge?.(this.viewState.selection, right, down);
    if (selection !== undefined) this.show(selection);
  }

  pan(right: number, down: number): void {
    this.setFollowing(false);
    this.camera.panBy(right, down);
  }

  fit(): void {
    this.setFollowing(false);
    this.camera.fit();
  }

  setFollowing(follows: boolean): void {
    const { viewState } = this;
    if (follows === viewState.follows) return;
    if (follows) viewState.selection ??= this.scene.nudge?.(undefined, 0, 0);
    viewState.follows = follows;
    viewState.notify();
  }

  private reveal(selection: Selection): void {
    const point = this.scene.locate?.(selection);
    if (point !== undefined) this.camera.reveal(point);
  }

  private follow(share: number): void {
    const { selection } = this.viewState;
    const target = selection && this.scene.locate?.(selection);
    if (target === undefined) return;
    const { centre, scale } = this.camera;
    const [right, down] = [target.x - centre.x, target.y - centre.y];
    if (Math.hypot(right, down) * scale < ARRIVED_PIXELS) return;
    this.camera.lookAt({ x: centre.x + right * share, y: centre.y + down * share });
  }
}
