import { type Box, between, type Point } from "../points.js";

const MOST_PIXELS_PER_TILE = 140;
/** How far out one can zoom, as a share of the scale that shows everything. */
const LEAST_SHARE_OF_FIT = 0.6;
/** A fitted box fills this share of the screen. */
const FILL = 0.96;
/** A point is well in sight when it is at least this many tiles from the edge. */
const REVEAL_MARGIN = 1.5;
/** Nearer than this many pixels, a gliding camera has arrived. */
const ARRIVED_PIXELS = 0.3;

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The place nearest `wanted` from which `reach` either way shows the most of what lies from `least` to `most`. */
function keptWithin(wanted: number, reach: number, least: number, most: number): number {
  return 2 * reach >= most - least ? (least + most) / 2 : clamp(wanted, least + reach, most - reach);
}

function middleOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** Which part of a scene is on a screen. Screen points are in CSS pixels from its top left. */
export class Camera {
  width = 1;
  height = 1;
  /** What is in the middle of the uncovered part of the screen. */
  centre: Point = { x: 0, y: 0 };
  scale = 1;
  /** Set by every move, and cleared by whoever draws. */
  hasMoved = true;
  /** The least scale at which anything but the whole scene is fitted. */
  tapScale = 0;

  private readonly bounds: Box;
  /** The part of the screen that no panel covers. */
  private uncovered: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  /** What stays fitted when the screen changes size, until the viewer moves the camera. */
  private fitted: Box | undefined;
  private destination: { readonly centre: Point; readonly scale: number } | undefined;

  constructor(bounds: Box, first: Box = bounds) {
    this.bounds = bounds;
    this.fit(first);
  }

  get visible(): Box {
    const { x: left, y: top } = this.toScene({ x: 0, y: 0 });
    const { x: right, y: bottom } = this.toScene({ x: this.width, y: this.height });
    return { left, top, right, bottom };
  }

  /** Whether the whole scene is fitted. */
  get isWhole(): boolean {
    return this.fitted === this.bounds;
  }

  /** Whether a point is in the uncovered part, or will be once the camera has arrived. */
  shows({ x, y }: Point): boolean {
    const { centre, scale } = this.destination ?? this;
    const reach = this.reachAt(scale);
    return Math.abs(x - centre.x) <= reach.x && Math.abs(y - centre.y) <= reach.y;
  }

  toScene({ x, y }: Point): Point {
    const { centre, scale } = this;
    const middle = middleOf(this.uncovered);
    return { x: centre.x + (x - middle.x) / scale, y: centre.y + (y - middle.y) / scale };
  }

  resize(width: number, height: number, uncovered: Box = { left: 0, top: 0, right: width, bottom: height }): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.uncovered = uncovered;
    this.hasMoved = true;
    if (this.fitted !== undefined) this.fit(this.fitted);
  }

  fit(box: Box = this.bounds): void {
    this.scale = Math.max(this.scaleFor(box), box === this.bounds ? 0 : this.tapScale);
    this.lookAt(this.framing(middleOf(box), this.scale));
    this.fitted = box;
  }

  lookAt(point: Point): void {
    this.centre = this.withinBounds(point);
    this.fitted = undefined;
    this.destination = undefined;
    this.hasMoved = true;
  }

  /** Drags the picture by some pixels. */
  panBy(right: number, down: number): void {
    this.lookAt({ x: this.centre.x - right / this.scale, y: this.centre.y - down / this.scale });
  }

  /** What is under the screen point `about` stays there. */
  zoomBy(factor: number, about: Point = middleOf(this.uncovered)): void {
    const before = this.toScene(about);
    const least = Math.min(this.scale, this.scaleFor(this.bounds) * LEAST_SHARE_OF_FIT);
    this.scale = clamp(this.scale * factor, least, MOST_PIXELS_PER_TILE);
    const after = this.toScene(about);
    this.lookAt({ x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y });
  }

  /** Sets where `glide` takes the camera. */
  headFor(point: Point, scale: number = this.destination?.scale ?? this.scale): void {
    this.destination = { centre: this.withinBounds(point), scale };
    this.fitted = undefined;
  }

  /** Covers a share of the way to the destination, if there is one. */
  glide(share: number): void {
    if (this.destination === undefined) return;
    const { centre, scale } = this.destination;
    const pixels = Math.hypot(centre.x - this.centre.x, centre.y - this.centre.y) * scale;
    if (pixels < ARRIVED_PIXELS && Math.abs(scale - this.scale) < ARRIVED_PIXELS) {
      this.destination = undefined;
      return;
    }
    this.centre = between(this.centre, centre, share);
    // The width in sight changes evenly, which keeps the destination on a straight course.
    this.scale = 1 / (1 / this.scale + (1 / scale - 1 / this.scale) * share);
    this.hasMoved = true;
  }

  /**
   * Heads for a view with a point well in sight: the nearest if the point is at the edge, and one around the point if it
   * is beyond. From a view of the whole scene whose tiles are too small to tap, it zooms in.
   */
  reveal(point: Point): void {
    if (this.isWhole) {
      if (this.scale < this.tapScale) this.headFor(this.framing(point, this.tapScale), this.tapScale);
      return;
    }
    const { centre, scale } = this.destination ?? this;
    const reach = this.reachAt(scale);
    const [across, down] = [Math.max(0, reach.x - REVEAL_MARGIN), Math.max(0, reach.y - REVEAL_MARGIN)];
    const from = this.shows(point) ? centre : this.framing(point, scale);
    const [x, y] = [clamp(from.x, point.x - across, point.x + across), clamp(from.y, point.y - down, point.y + down)];
    if (x !== centre.x || y !== centre.y) this.headFor({ x, y });
  }

  /** From the middle of the uncovered part to its edges, in the scene's units. */
  private reachAt(scale: number): Point {
    const { left, top, right, bottom } = this.uncovered;
    return { x: Math.max(1, right - left) / 2 / scale, y: Math.max(1, bottom - top) / 2 / scale };
  }

  /** The centre nearest a point that fills the screen with the scene, rather than with what lies beyond its edge. */
  private framing({ x, y }: Point, scale: number): Point {
    const { left, top, right, bottom } = this.bounds;
    const reach = this.reachAt(scale);
    return { x: keptWithin(x, reach.x, left, right), y: keptWithin(y, reach.y, top, bottom) };
  }

  private withinBounds({ x, y }: Point): Point {
    const { left, top, right, bottom } = this.bounds;
    return { x: clamp(x, left, right), y: clamp(y, top, bottom) };
  }

  private scaleFor({ left, top, right, bottom }: Box): number {
    const { x, y } = this.reachAt(1);
    return Math.min(MOST_PIXELS_PER_TILE, 2 * FILL * Math.min(x / (right - left), y / (bottom - top)));
  }
}
