import fc from "fast-check";
import { expect, it } from "vitest";
import { Kind } from "../vocabulary.js";
import { Flood } from "./flood.js";
import { noiseMaps } from "./testing/noise.js";
import { gridOf, planeOf, spotOf } from "./testing/planes.js";
import { cellsWhere, isOpen, walk } from "./testing/survey.js";

it("floods exactly the cells that a plain search walks to", () => {
  fc.assert(
    fc.property(noiseMaps, fc.nat(), (grid, pick) => {
      const open = cellsWhere(grid, isOpen);
      const start = open[pick % open.length];
      const flood = new Flood(planeOf(grid));
      flood.spreadFrom(spotOf(flood.reached, start));
      const flooded = gridOf(flood.reached).cells.map((kind) => Number(kind === Kind.Empty));
      expect(flooded.join("")).toBe(walk(grid, [start]).join(""));
    }),
    { seed: 1, numRuns: 200 },
  );
});
