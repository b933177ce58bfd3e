import { findView } from "../games/registry.js";
import { PHONE } from "../phone.js";
import type { Box, Point } from "../points.js";
import type { Scene } from "../scene.js";
import type { Session } from "../session/session.js";
import type { GameView } from "../view.js";
import type { Selection, ViewState } from "../view-state.js";
import { Camera } from "./camera.js";
import { createViewState } from "./painting.js";

/** The camera closes most of its distance to what it follows or reveals in this long. */
const GLIDE_SECONDS = 0.15;
/** How wide a tile is at least, on a phone or a touch screen, for whoever has to tap one. */
const PIXELS_TO_TAP = 40;

export const ZOOM_STEP = 1.4;

/** A session's scene as one viewer sees it, and what pointer and keyboard can do to it. */
export class Board {
  readonly session: Session;
  readonly view: GameView;
  readonly viewState: ViewState;
  readonly scene: Scene;
  readonly camera: Camera;

  private readonly lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly phone = matchMedia(PHONE);
  private readonly touch = matchMedia("(pointer: coarse)");
  /** The last selection that the camera has attended to. */
  private revealed: Selection | undefined;

  constructor(session: Session) {
    this.session = session;
    this.view = findView(session.setup.game);
    this.viewState = createViewState(this.view, session.served.length > 0);
    this.scene = this.view.createScene(session, this.viewState);
    this.camera = new Camera(this.scene.bounds, session.people.length > 0 ? this.scene.home : undefined);
    this.viewState.reveal = (selection) => {
      this.reveal(selection);
      // A selection just made, or one that is followed, would bring the camera straight back.
      this.revealed = this.viewState.selection;
      if (selection.piece === undefined || selection.piece !== this.viewState.selection?.piece)
        this.setFollowing(false);
    };
  }

  get isOnPhone(): boolean {
    return this.phone.matches;
  }

  private get isTapped(): boolean {
    return this.isOnPhone || this.touch.matches;
  }

  /** `uncovered` is the part of the canvas that no panel covers. A selection that was in sight stays so. */
  resize(width: number, height: number, uncovered: Box): void {
    const { camera, viewState } = this;
    const point = viewState.selection && this.scene.locate?.(viewState.selection);
    const wasInSight = point !== undefined && camera.shows(point);
    camera.tapScale = this.isTapped ? (this.scene.pixelsToTap ?? PIXELS_TO_TAP) : 0;
    camera.resize(width, height, uncovered);
    if (wasInSight && !camera.isWhole) camera.reveal(point);
  }

  /** Returns whether the game's picture has changed. */
  passTime(seconds: number): boolean {
    const hasChanged = this.session.passTime(seconds, this.view.ticksPerSecond);
    if (this.lessMotion.matches) this.session.fraction = 1;
    this.aim();
    this.camera.glide(this.lessMotion.matches ? 1 : 1 - Math.exp(-seconds / GLIDE_SECONDS));
    return hasChanged;
  }

  pick(picked: Selection | undefined, isSecondary: boolean): void {
    if (picked !== undefined && this.viewState.onPick?.(picked, isSecondary)) this.viewState.notify();
    else this.viewState.select(isSecondary ? undefined : picked);
    // The picture stays still under a mouse, which has shown what it would pick.
    const { selection } = this.viewState;
    if (!this.isTapped && String(selection?.tile) === String(picked?.tile)) this.revealed = selection;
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
    this.revealed = undefined;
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

  lookAt(point: Point): void {
    this.setFollowing(false);
    this.camera.lookAt(point);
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

  private aim(): void {
    const { selection, follows } = this.viewState;
    if (selection !== undefined && selection !== this.revealed) this.reveal(selection);
    this.revealed = selection;
    const followed = follows && selection !== undefined ? this.scene.locate?.(selection) : undefined;
    if (followed !== undefined) this.camera.headFor(followed);
  }
}
