// Small drawing steps that the rest of the scene shares.

import { placeLabel, resetLabels } from "../../../labels.js";
import type { Point } from "../../../points.js";
import type { Viewport } from "../../../scene.js";
import { CORNERS } from "../geometry.js";
import { ICON_SIDE, ICONS, type IconName } from "../icon-shapes.js";

export type Pen = CanvasRenderingContext2D;

export const INK = "#10161d";
export const PAPER = "#f6f1e3";
export const ALARM = "#ff5d4d";
const HEALTHY = "#5fe0a8";
const FAILING_BELOW = 0.4;

const paths = new Map<string, Path2D>();

/** From SVG path data. */
export function pathOf(data: string): Path2D {
  const path = paths.get(data) ?? new Path2D(data);
  paths.set(data, path);
  return path;
}

export function fill(pen: Pen, colour: string, data: string): void {
  pen.fillStyle = colour;
  pen.fill(pathOf(data), "evenodd");
}

export function stroke(pen: Pen, colour: string, width: number, data: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(pathOf(data));
}

/** Draws with the origin at a point, and lengths multiplied by `size`. */
export function placed(pen: Pen, { x, y }: Point, size: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(size, size);
  draw();
  pen.restore();
}

export function tracePolygon(path: CanvasPath, points: readonly Point[]): void {
  path.moveTo(points[0].x, points[0].y);
  for (const { x, y } of points.slice(1)) path.lineTo(x, y);
  path.closePath();
}

export function traceHex(path: CanvasPath, centre: Point, size = 1): void {
  tracePolygon(
    path,
    CORNERS.map(({ x, y }) => ({ x: centre.x + x * size, y: centre.y + y * size })),
  );
}

export function fillHexes(pen: Pen, colour: string, centres: readonly Point[], size = 1): void {
  pen.fillStyle = colour;
  for (const centre of centres) {
    pen.beginPath();
    traceHex(pen, centre, size);
    pen.fill();
  }
}

/** Strokes the present path with a dark edge, so that it shows on any ground. */
export function strokeEdged(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = `${INK}b0`;
  pen.lineWidth = width * 1.9;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

export function drawIcon(pen: Pen, name: IconName, { x, y }: Point, size: number, colour?: string): void {
  placed(pen, { x: x - size / 2, y: y - size / 2 }, size / ICON_SIDE, () =>
    fill(pen, colour ?? ICONS[name].colour ?? PAPER, ICONS[name].path),
  );
}

export function fillPill(pen: Pen, colour: string, left: number, top: number, width: number, height: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(left, top, width, height, height / 2);
  pen.fill();
}

export function drawBar(pen: Pen, { x, y }: Point, width: number, height: number, share: number, colour: string): void {
  const rim = height / 4;
  pen.fillStyle = INK;
  pen.fillRect(x - width / 2 - rim, y - rim, width + 2 * rim, height + 2 * rim);
  pen.fillStyle = colour;
  pen.fillRect(x - width / 2, y, width * share, height);
}

export function healthColour(share: number): string {
  return share < FAILING_BELOW ? ALARM : HEALTHY;
}

/** Text is set at this size and then scaled, as browsers mangle fonts of under a pixel. */
export const TEXT_SIZE = 12;
const FONT = `600 ${TEXT_SIZE}px system-ui, sans-serif`;
const TEXT_PIXELS = { least: 9, most: 16, perScale: 0.28 };

/** The `size` at which to place text: it grows with the zoom, but only as far as is good to read. */
export function textScale({ scale }: Viewport): number {
  const { least, most, perScale } = TEXT_PIXELS;
  return Math.max(least, Math.min(most, scale * perScale)) / scale / TEXT_SIZE;
}

/** One line on a dark pill, which gives way to the labels before it. */
export function drawLabel(pen: Pen, text: string, at: Point, size: number, colour = PAPER): void {
  placed(pen, at, size, () => {
    const width = pen.measureText(text).width + 8;
    const down = placeLabel(pen, { left: -width / 2, top: -7.5, right: width / 2, bottom: 7.5 });
    if (down === undefined) return;
    fillPill(pen, `${INK}e8`, -width / 2, down - 7.5, width, 15);
    pen.fillStyle = colour;
    pen.fillText(text, 0, down + 0.5);
  });
}

/** Call it before each picture. */
export function preparePen(pen: Pen): void {
  resetLabels(pen);
  pen.lineJoin = "round";
  pen.lineCap = "round";
  pen.font = FONT;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}
