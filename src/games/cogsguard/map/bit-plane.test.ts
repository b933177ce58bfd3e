import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BitPlane } from "./bit-plane.js";

describe("a bit plane", () => {
  it("adds, removes and reads patterns as a set of cells would", () => {
    const edit = fc.record({ adds: fc.boolean(), column: fc.integer({ min: -16, max: 70 }), pattern: fc.integer() });
    fc.assert(
      fc.property(fc.array(edit), (edits) => {
        const plane = new BitPlane(88, 1);
        const model = new Set();
        for (const { adds, column, pattern } of edits) {
          plane[adds ? "add" : "remove"](plane.spot(0, column), pattern);
          for (let bit = 0; bit < 32; bit++) if ((pattern >> bit) & 1) model[adds ? "add" : "delete"](column + bit);
        }
        for (let column = -16; column < 104; column++) {
          let pattern = 0;
          for (let bit = 0; bit < 32; bit++) if (model.has(column + bit)) pattern |= 1 << bit;
          expect(plane.pattern(plane.spot(0, column))).toBe(pattern);
          expect(plane.has(plane.spot(0, column))).toBe(model.has(column));
        }
      }),
      { seed: 1 },
    );
  });

  it.each([31, 32, 33, 48, 63, 64])("fills a map %i wide, and none of its margin", (width) => {
    const plane = new BitPlane(width, 3);
    plane.fill();
    for (let row = -1; row <= 3; row++) {
      for (let column = -16; column < width + 16; column++) {
        expect(plane.has(plane.spot(row, column))).toBe(row >= 0 && row < 3 && column >= 0 && column < width);
      }
    }
  });
});
