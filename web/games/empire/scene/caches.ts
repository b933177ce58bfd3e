// Pictures kept at the screen's own resolution, so that copying them is both quick and sharp.
import { resetLabels } from "../../../labels.js";
import type { Point } from "../../../points.js";
import { type Pen, preparePen } from "./pen.js";

/** Draws around the origin, in scene units. */
export type Art = (pen: Pen) => void;

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (pen === null) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

function copy(pen: Pen, canvas: HTMLCanvasElement, left: number, top: number): void {
  pen.save();
  pen.resetTransform();
  pen.drawImage(canvas, left, top);
  pen.restore();
}

/** Small pictures that are used many times. */
export class Sprites {
  private readonly sprites = new Map<string, { readonly canvas: HTMLCanvasElement; scale: number }>();

  /** `art` must be the same for the same key, and stay within `reach` of the origin. */
  stamp(pen: Pen, key: string, { x, y }: Point, reach: number, art: Art): void {
    const { a: scale, e: left, f: top } = pen.getTransform();
    const sprite = this.sprites.get(key) ?? { canvas: document.createElement("canvas"), scale: 0 };
    const half = Math.ceil(reach * scale) + 1;
    if (sprite.scale !== scale) {
      sprite.scale = scale;
      sprite.canvas.width = 2 * half;
      sprite.canvas.height = 2 * half;
      const own = penOf(sprite.canvas);
      own.setTransform(scale, 0, 0, scale, half, half);
      preparePen(own);
      art(own);
      this.sprites.set(key, sprite);
    }
    copy(pen, sprite.canvas, Math.round(left + x * scale) - half, Math.round(top + y * scale) - half);
  }
}

/** A whole screen, drawn again only when the camera or the key changes. */
export class Layer {
  private readonly canvas = document.createElement("canvas");
  private drawn = "";

  /** `art` must cover the screen. */
  draw(pen: Pen, key: string, art: Art): void {
    const { canvas } = this;
    const { width, height } = pen.canvas;
    const transform = pen.getTransform();
    const wanted = `${width} ${height} ${transform} ${key}`;
    if (wanted !== this.drawn) {
      this.drawn = wanted;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const own = penOf(canvas);
      own.setTransform(transform);
      preparePen(own);
      art(own);
    }
    copy(pen, canvas, 0, 0);
    resetLabels(pen, penOf(canvas));
  }
}
