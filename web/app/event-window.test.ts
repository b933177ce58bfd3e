import fc from "fast-check";
import { expect, test } from "vitest";
import { followCursor } from "./event-window.js";

test("wherever the cursor goes, its latest event is shown, and picking a shown line hides none", () => {
  const property = fc.property(fc.array(fc.nat(300)), (cursors) => {
    let window = { first: 0, end: 0 };
    for (const reached of cursors) {
      window = followCursor(window, reached, 20);
      expect(window.first).toBeLessThan(Math.max(1, reached));
      expect(window.end).toBeGreaterThanOrEqual(reached);
      expect(window.end - window.first).toBeLessThanOrEqual(20);
      for (let line = window.first; line < window.end; line++) expect(followCursor(window, line + 1, 20)).toBe(window);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 50 });
});
