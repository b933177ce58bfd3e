import type { Session } from "../session/session.js";
import type { Point, Scene } from "../view.js";
import type { Selection, Viewpoint } from "../viewpoint.js";
import { Camera } from "./camera.js";
import { createViewpoint } from "./painting.js";

/** The camera closes most of its distance to what it follows in this long. */
const FOLLOW_SECONDS = 0.15;
/** Nearer than this many pixels, the camera has arrived. */
const ARRIVED_PIXELS = 0.3;

export const ZOOM_STEP = 1.4;

/** A session's scene as one viewer sees it, and what pointer and keyboard can do to it. */
export class Board {
  readonly session: Session;
  readonly viewpoint: Viewpoint;
  readonly scene: Scene;
  readonly camera: Camera;

  private readonly lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(session: Session) {
    this.session = session;
    this.viewpoint = createViewpoint(session.view);
    this.scene = session.view.createScene(session, this.viewpoint);
    this.camera = new Camera(this.scene.bounds, session.people.length > 0 ? this.scene.home : undefined);
  }

  /** Returns whether the game's picture has changed. */
  passTime(seconds: number): boolean {
    const hasChanged = this.session.passTime(seconds);
    if (this.lessMotion.matches) this.session.fraction = 1;
    if (this.viewpoint.follows) this.follow(this.lessMotion.matches ? 1 : 1 - Math.exp(-seconds / FOLLOW_SECONDS));
    return hasChanged;
  }

  pick(picked: Selection | undefined, isSecondary: boolean): void {
    if (picked !== undefined && this.viewpoint.onPick?.(picked, isSecondary)) this.viewpoint.notify();
    else this.viewpoint.select(isSecondary ? undefined : picked);
  }

  hover(hovered: Selection | undefined): void {
    const { viewpoint } = this;
    if (JSON.stringify(hovered) === JSON.stringify(viewpoint.hover)) return;
    viewpoint.hover = hovered;
    viewpoint.notify();
  }

  at(screenPoint: Point): Selection | undefined {
    return this.scene.pick(this.camera.toScene(screenPoint));
  }

  /** Selects something, and brings it on screen. */
  show(selection: Selection): void {
    const point = this.scene.locate(selection);
    if (point !== undefined) this.camera.reveal(point);
    this.viewpoint.select(selection);
  }

  nudge(right: number, down: number): void {
    this.show(this.scene.nudge(this.viewpoint.selection, right, down));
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
    const { viewpoint } = this;
    if (follows === viewpoint.follows) return;
    if (follows) viewpoint.selection ??= this.scene.nudge(undefined, 0, 0);
    viewpoint.follows = follows;
    viewpoint.notify();
  }

  private follow(share: number): void {
    const { selection } = this.viewpoint;
    const target = selection && this.scene.locate(selection);
    if (target === undefined) return;
    const { centre, scale } = this.camera;
    const [right, down] = [target.x - centre.x, target.y - centre.y];
    if (Math.hypot(right, down) * scale < ARRIVED_PIXELS) return;
    this.camera.lookAt({ x: centre.x + right * share, y: centre.y + down * share });
  }
}
