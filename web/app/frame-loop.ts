import type { Box } from "../points.js";
import type { Board } from "./board.js";
import { Camera } from "./camera.js";
import { paint } from "./painting.js";

/** While a game runs, panels and minimap change no more often than this, which leaves the frames to the board. */
const MILLISECONDS_BETWEEN_REFRESHES = 100;

export interface Surfaces {
  /** The part of the canvas that no panel covers. */
  readonly stage: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly minimap: HTMLCanvasElement;
  /** Marks on the minimap what the canvas shows. */
  readonly outline: HTMLElement;
}

function boxWithin(outer: Element, inner: Element): Box {
  const { x, y } = outer.getBoundingClientRect();
  const { left, top, right, bottom } = inner.getBoundingClientRect();
  return { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
}

/** Passes a board's time, and draws whatever has changed, once an animation frame. */
export class FrameLoop {
  readonly minimapCamera: Camera;

  private readonly board: Board;
  private isPictureStale = true;
  private arePanelsStale = true;
  private refreshedAt = 0;

  constructor(board: Board) {
    this.board = board;
    this.minimapCamera = new Camera(board.scene.bounds);
  }

  /** Goes on until the returned function is called. */
  run(surfaces: Surfaces, refreshPanels: () => void): () => void {
    const { session, viewState, camera } = this.board;
    const invalidate = (): void => {
      this.isPictureStale = true;
      this.arePanelsStale = true;
    };
    const measure = (): void => {
      const { stage, canvas } = surfaces;
      this.board.resize(canvas.clientWidth, canvas.clientHeight, boxWithin(canvas, stage));
      this.minimapCamera.resize(surfaces.minimap.clientWidth, surfaces.minimap.clientHeight);
      invalidate();
    };
    const unsubscribers = [session.subscribe(invalidate), viewState.subscribe(invalidate)];
    const observer = new ResizeObserver(measure);
    observer.observe(surfaces.canvas);
    observer.observe(surfaces.stage);
    measure();

    let last: number | undefined;
    const onFrame = (now: number): void => {
      request = requestAnimationFrame(onFrame);
      const hasChanged = this.board.passTime((now - (last ?? now)) / 1000);
      last = now;
      if (hasChanged || this.isPictureStale || camera.hasMoved) this.drawPicture(surfaces);
      const isDue = !session.playing || now - this.refreshedAt >= MILLISECONDS_BETWEEN_REFRESHES;
      if (!this.arePanelsStale || !isDue) return;
      this.arePanelsStale = false;
      this.refreshedAt = now;
      paint(surfaces.minimap, this.minimapCamera, (context) => this.board.scene.drawMinimap?.(context));
      refreshPanels();
    };
    let request = requestAnimationFrame(onFrame);
    return () => {
      cancelAnimationFrame(request);
      observer.disconnect();
      for (const unsubscribe of unsubscribers) unsubscribe();
    };
  }

  private drawPicture({ canvas, outline }: Surfaces): void {
    const { camera, scene } = this.board;
    if (camera.hasMoved) this.placeOutline(outline);
    this.isPictureStale = false;
    camera.hasMoved = false;
    paint(canvas, camera, (context, viewport) => scene.draw(context, viewport));
  }

  private placeOutline(outline: HTMLElement): void {
    const { visible: whole, scale } = this.minimapCamera;
    const { top, right, bottom, left } = this.board.camera.visible;
    const insets = [top - whole.top, whole.right - right, whole.bottom - bottom, left - whole.left];
    outline.style.inset = insets.map((inset) => `${Math.max(0, inset * scale)}px`).join(" ");
  }
}
