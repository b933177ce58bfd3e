import fc from "fast-check";
import { expect, it } from "vitest";
import { Kind } from "../vocabulary.js";
import { copyMap, thingCells } from "./copy.js";

const UNTOUCHED = 99;
const kind = fc.oneof(fc.constantFrom(Kind.Empty, Kind.Wall), fc.nat(Kind.Wall));
const maps = fc
  .record({ width: fc.integer({ min: 1, max: 13 }), height: fc.integer({ min: 1, max: 4 }) })
  .chain(({ width, height }) =>
    fc
      .array(kind, { minLength: width * height, maxLength: width * height })
      .map((cells) => ({ width, height, cells: Uint8Array.from(cells) })),
  );

it("copies a map of any width and nothing more, and lists its agents and buildings in reading order", () => {
  const property = fc.property(maps, fc.nat(5), (map, margin) => {
    const stride = map.width + margin;
    const grid = new Uint8Array(margin + map.height * stride).fill(UNTOUCHED);
    const expected = [...grid];
    for (const [cell, each] of map.cells.entries())
      expected[margin + cell + Math.floor(cell / map.width) * margin] = each;
    const count = copyMap(map, grid, margin, stride);
    expect([...grid]).toEqual(expected);
    const things = [...grid.keys()].filter((cell) => grid[cell] > Kind.Empty && grid[cell] < Kind.Wall);
    expect([...thingCells.subarray(0, count)]).toEqual(things);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
