// Keeps the labels of one picture from overprinting each other.
import type { Box } from "./points.js";

type Canvas = Pick<CanvasRenderingContext2D, "getTransform">;

/** A label moves at most so many of its own heights from where it belongs. */
const MOST_ROWS = 4;

/** By canvas, the room that its labels take, in its own pixels. */
const taken = new WeakMap<Canvas, Box[]>();

/** Call it before each picture. If that starts as a copy of another canvas, it has that one's labels. */
export function resetLabels(canvas: Canvas, copied?: Canvas): void {
  taken.set(canvas, [...((copied && taken.get(copied)) ?? [])]);
}

/** The transform only scales and shifts. */
function inPixels(canvas: Canvas, { left, top, right, bottom }: Box): Box {
  const { a, d, e, f } = canvas.getTransform();
  return { left: a * left + e, top: d * top + f, right: a * right + e, bottom: d * bottom + f };
}

function overlap(first: Box, second: Box): boolean {
  return (
    first.left < second.right && second.left < first.right && first.top < second.bottom && second.top < first.bottom
  );
}

/**
 * Takes room for a label, whose box is in the canvas's present units: where it is, or else as little below or above
 * as clears the earlier ones. Gives how far down it has moved, or undefined if there is no room and it must be left out.
 */
export function placeLabel(canvas: Canvas, box: Box): number | undefined {
  const others = taken.get(canvas) ?? [];
  const wanted = inPixels(canvas, box);
  const height = wanted.bottom - wanted.top;
  const inColumn = others.filter(({ left, right }) => left < wanted.right && wanted.left < right);
  const shift = [0, ...inColumn.flatMap(({ top, bottom }) => [bottom - wanted.top + 1, top - wanted.bottom - 1])]
    .filter((down) => Math.abs(down) <= MOST_ROWS * (height + 1))
    .sort((first, second) => Math.abs(first) - Math.abs(second))
    .find((down) => !inColumn.some((other) => overlap(other, lowered(wanted, down))));
  if (shift === undefined) return undefined;
  others.push(lowered(wanted, shift));
  return (shift / height) * (box.bottom - box.top);
}

function lowered(box: Box, down: number): Box {
  return { ...box, top: box.top + down, bottom: box.bottom + down };
}
