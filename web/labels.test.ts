import fc from "fast-check";
import { expect, it } from "vitest";
import { placeLabel, resetLabels } from "./labels.js";

const canvasAt = (scale: number) => ({ getTransform: () => ({ a: scale, d: scale, e: 7, f: -3 }) as DOMMatrix });
const boxAt = (left: number, top: number, width = 40) => ({ left, top, right: left + width, bottom: top + 10 });

it("never lets two labels overlap", () => {
  const boxes = fc.array(fc.tuple(fc.nat(100), fc.nat(60), fc.integer({ min: 1, max: 80 })), { maxLength: 30 });
  const property = fc.property(boxes, fc.constantFrom(0.5, 1, 3), (given, scale) => {
    const canvas = canvasAt(scale);
    resetLabels(canvas);
    const drawn = given.flatMap(([left, top, width]) => {
      const down = placeLabel(canvas, boxAt(left, top, width));
      return down === undefined ? [] : [boxAt(left, top + down, width)];
    });
    const clashes = drawn.filter((a, at) =>
      drawn.slice(0, at).some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
    );
    expect(clashes).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

it("moves a label only as far as it must, and starts each picture anew or from the one that it copies", () => {
  const [layer, screen] = [canvasAt(1), canvasAt(1)];
  resetLabels(layer);
  expect([0, 2, -3].map((top) => placeLabel(layer, boxAt(0, top)))).toEqual([0, 9, -8]);
  resetLabels(screen, layer);
  expect([placeLabel(screen, boxAt(0, 12)), placeLabel(screen, boxAt(40, 0))]).toEqual([10, 0]);
  resetLabels(screen);
  expect(placeLabel(screen, boxAt(0, 0))).toBe(0);
});
