import type { Place } from "../../../../src/core/policy.js";
import { placeLabel, resetLabels } from "../../../labels.js";
import type { Box, Point } from "../../../points.js";
import type { Viewport } from "../../../scene.js";
import { ICON_SIDE, type Icon } from "../art/icons.js";
import { COLOURS } from "../art/palette.js";

const MOST_SPRITES = 400;
const sprites = new Map<Icon, Map<number, HTMLCanvasElement>>();
let spriteCount = 0;

export function blankCanvas(width: number, height: number, alpha = true): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { alpha });
  if (context === null) throw new Error("The browser gave no canvas to draw on.");
  return context;
}

export function middleOf([column, row]: Place): Point {
  return { x: column + 0.5, y: row + 0.5 };
}

function paintSprite(icon: Icon, side: number): HTMLCanvasElement {
  const context = blankCanvas(side, side);
  context.scale(side / ICON_SIDE, side / ICON_SIDE);
  context.lineCap = context.lineJoin = "round";
  for (const { path, fill = "transparent", stroke = "transparent", width = 1 } of icon) {
    const shape = new Path2D(path);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    context.fill(shape);
    context.stroke(shape);
  }
  return context.canvas;
}

/** Sprites are painted at their exact size, so that they are sharp and need only be copied. */
function spriteOf(icon: Icon, side: number): HTMLCanvasElement {
  const known = sprites.get(icon)?.get(side);
  if (known !== undefined) return known;
  if (++spriteCount % MOST_SPRITES === 0) sprites.clear();
  const sprite = paintSprite(icon, side);
  sprites.set(icon, (sprites.get(icon) ?? new Map()).set(side, sprite));
  return sprite;
}

/** Draws one frame on whole device pixels. Places and sizes are in tiles, and line widths in CSS pixels. */
export class Brush {
  readonly context: CanvasRenderingContext2D;
  readonly viewport: Viewport;
  /** Device pixels for a tile. */
  readonly tilePixels: number;
  private readonly origin: Point;

  /** It takes over the context's transform, so save the context first. */
  constructor(context: CanvasRenderingContext2D, viewport: Viewport) {
    const { a, e, f } = context.getTransform();
    this.context = context;
    this.viewport = viewport;
    this.tilePixels = a;
    this.origin = { x: Math.round(e), y: Math.round(f) };
    context.resetTransform();
    resetLabels(context);
    context.lineCap = context.lineJoin = "round";
  }

  x(x: number): number {
    return this.origin.x + Math.round(x * this.tilePixels);
  }

  y(y: number): number {
    return this.origin.y + Math.round(y * this.tilePixels);
  }

  /** So many CSS pixels, in tiles. */
  tiles(pixels: number): number {
    return pixels / this.viewport.scale;
  }

  sees(x: number, y: number, margin: number): boolean {
    const { left, top, right, bottom } = this.viewport.visible;
    return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
  }

  /** Stretches an image over a box. */
  image(image: HTMLCanvasElement, { left, top, right, bottom }: Box): void {
    const [x, y] = [this.x(left), this.y(top)];
    this.context.drawImage(image, x, y, this.x(right) - x, this.y(bottom) - y);
  }

  icon(icon: Icon, { x, y }: Point, size: number): void {
    const side = Math.max(1, Math.round(size * this.tilePixels));
    this.context.drawImage(spriteOf(icon, side), this.x(x) - (side >> 1), this.y(y) - (side >> 1));
  }

  fill(left: number, top: number, width: number, height: number, colour: string): void {
    const [x, y] = [this.x(left), this.y(top)];
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, this.x(left + width) - x, this.y(top + height) - y);
  }

  /** A bar that is `share` full, centred on `x`. */
  bar({ x, y }: Point, width: number, share: number, colour: string, hasTrack = true): void {
    const [height, rim] = [Math.max(this.tiles(2), width / 12), this.tiles(1)];
    if (hasTrack) this.fill(x - width / 2 - rim, y - rim, width + 2 * rim, height + 2 * rim, COLOURS.ink);
    this.fill(x - width / 2, y, width * Math.min(1, share), height, colour);
  }

  line(points: readonly Point[], colour: string, width: number): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(this.x(x), this.y(y));
    this.stroke(colour, width);
  }

  /** Clockwise from the top, for `share` of the way round. */
  ring({ x, y }: Point, radius: number, colour: string, width: number, share = 1): void {
    this.context.beginPath();
    this.context.arc(this.x(x), this.y(y), radius * this.tilePixels, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
    this.stroke(colour, width);
  }

  /** The corners of a square, each with arms of `arm` times its side: at 0.5 they meet. */
  corners({ x, y }: Point, side: number, colour: string, width: number, arm = 0.25): void {
    const [far, near] = [side / 2, side * (0.5 - arm)];
    this.context.beginPath();
    for (const across of [-1, 1]) {
      for (const down of [-1, 1]) {
        this.context.moveTo(this.x(x + across * near), this.y(y + down * far));
        this.context.lineTo(this.x(x + across * far), this.y(y + down * far));
        this.context.lineTo(this.x(x + across * far), this.y(y + down * near));
      }
    }
    this.stroke(colour, width);
  }

  /** Centred text on a dark tab, `size` CSS pixels high. It gives way to the labels before it, with a line to its place. */
  label(text: string, { x, y }: Point, colour: string, size = 11): void {
    const { context } = this;
    const height = Math.round(size * this.viewport.pixelRatio);
    context.font = `600 ${height}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    const width = context.measureText(text).width + height / 2;
    const [left, top] = [this.x(x) - width / 2, this.y(y) - height * 0.65];
    const down = placeLabel(context, { left, top, right: left + width, bottom: top + height * 1.25 });
    if (down === undefined) return;
    if (Math.abs(down) > height) {
      context.beginPath();
      context.moveTo(this.x(x), top);
      context.lineTo(this.x(x), top + down);
      this.faded(0.5, () => this.stroke(colour, 1));
    }
    context.fillStyle = `${COLOURS.ink}d0`;
    context.beginPath();
    context.roundRect(left, top + down, width, height * 1.25, height / 3);
    context.fill();
    context.fillStyle = colour;
    context.fillText(text, this.x(x), this.y(y) + down);
  }

  faded(opacity: number, draw: () => void): void {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }

  private stroke(colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width * this.viewport.pixelRatio;
    this.context.stroke();
  }
}
