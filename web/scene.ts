import type { Box, Point } from "./points.js";
import type { Selection } from "./view-state.js";

export interface Viewport {
  /** The part of the scene that is on screen. */
  readonly visible: Box;
  /** CSS pixels for one scene unit, and device pixels for one CSS pixel. */
  readonly scale: number;
  readonly pixelRatio: number;
}

/** Draws one session. The context that it is given is already transformed to scene units. */
export interface Scene {
  readonly bounds: Box;
  /** What a person who plays should see first. Without it, everything. */
  readonly home?: Box;
  /** How many pixels wide a tile is at first under a finger, if 40 would show too little of the scene. */
  readonly pixelsToTap?: number;
  /** Draws `session.env`, with whatever moves `session.fraction` of the way there from `session.before`. */
  draw(context: CanvasRenderingContext2D, viewport: Viewport): void;
  drawMinimap?(context: CanvasRenderingContext2D): void;
  /** A scene in which nothing can be selected lacks this and the next two. */
  pick?(point: Point): Selection | undefined;
  /** Where a selection is drawn now, for the camera to follow. */
  locate?(selection: Selection): Point | undefined;
  /** The selection one tile away, for the arrow keys. Without a selection, a sensible first one. */
  nudge?(selection: Selection | undefined, right: number, down: number): Selection;
}
