import fc from "fast-check";
import { expect, it } from "vitest";
import { fromBase91, toBase91 } from "./base91.js";

it("gives back any bytes, from text that is safe in a script element", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40, size: "max" }), (bytes) => {
      const text = toBase91(bytes);
      expect(text).toMatch(/^[#-;=-~]*$/);
      expect(fromBase91(text)).toEqual(bytes);
    }),
    { numRuns: 500 },
  );
});
