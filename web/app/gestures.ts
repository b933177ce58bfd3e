import { between, type Point } from "../points.js";
import type { Board } from "./board.js";

/** A press that moves further than this many pixels is a drag. A finger wobbles more than a mouse. */
const DRAG_PIXELS = { mouse: 6, finger: 14 };
const LONG_PRESS_MILLISECONDS = 500;
const WHEEL_PIXELS_TO_DOUBLE = 400;
/** A touchpad's pinch arrives as small wheel steps with the control key. */
const PINCH_PIXELS_TO_DOUBLE = 80;
const PIXELS_PER_WHEEL_LINE = 30;
const RIGHT_BUTTON = 2;

const pointOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
const isMouse = (event: PointerEvent): boolean => event.pointerType === "mouse";
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns what mouse, pen and fingers do on the canvas into hovering, picking, panning and zooming. */
export class Gestures {
  private readonly board: Board;
  private readonly pointers = new Map<number, Point>();
  /** Whether lifting the pointer now would pick. */
  private isTap = false;
  private longPress: ReturnType<typeof setTimeout> | undefined;

  constructor(board: Board) {
    this.board = board;
  }

  listen(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    canvas.addEventListener("pointerdown", (event) => this.press(canvas, event), { signal });
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    canvas.addEventListener("pointerup", (event) => this.lift(event), { signal });
    canvas.addEventListener("pointercancel", (event) => this.lift(event), { signal });
    canvas.addEventListener("pointerleave", () => this.board.hover(undefined), { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { signal, passive: false });
  }

  private press(canvas: HTMLCanvasElement, event: PointerEvent): void {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, point);
    this.isTap = this.pointers.size === 1;
    clearTimeout(this.longPress);
    if (!isMouse(event)) this.longPress = setTimeout(() => this.tap(point, true), LONG_PRESS_MILLISECONDS);
  }

  private move(event: PointerEvent): void {
    const point = pointOf(event);
    const last = this.pointers.get(event.pointerId);
    if (last === undefined) {
      this.board.hover(this.board.at(point));
      return;
    }
    if (this.isTap && distance(point, last) < DRAG_PIXELS[isMouse(event) ? "mouse" : "finger"]) return;
    this.isTap = false;
    this.pointers.set(event.pointerId, point);
    const other = [...this.pointers.values()].find((each) => each !== point);
    if (other === undefined) this.board.pan(point.x - last.x, point.y - last.y);
    else this.pinch(last, point, other);
  }

  /** Zooms about the point between two fingers, one of which has moved, and takes that point along. */
  private pinch(from: Point, to: Point, other: Point): void {
    const { camera, viewState } = this.board;
    const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
    camera.zoomBy(factor, viewState.follows ? undefined : between(from, other, 0.5));
    if (!viewState.follows) camera.panBy((to.x - from.x) / 2, (to.y - from.y) / 2);
  }

  private lift(event: PointerEvent): void {
    clearTimeout(this.longPress);
    // A tap is where it began, since a finger rolls as it lifts.
    const point = this.pointers.get(event.pointerId);
    this.pointers.delete(event.pointerId);
    if (point !== undefined && event.type === "pointerup") this.tap(point, event.button === RIGHT_BUTTON);
  }

  private tap(point: Point, isSecondary: boolean): void {
    if (this.isTap) this.board.pick(this.board.at(point), isSecondary);
    this.isTap = false;
  }

  private turnWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    const factor = 2 ** (-pixels / (event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE));
    this.board.camera.zoomBy(factor, this.board.viewState.follows ? undefined : pointOf(event));
  }
}
