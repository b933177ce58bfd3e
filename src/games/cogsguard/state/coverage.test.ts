import fc from "fast-check";
import { expect, it } from "vitest";
import { Owner } from "../vocabulary.js";
import { Coverage } from "./coverage.js";

const WIDTH = 9;
const HEIGHT = 6;
const owner = fc.constantFrom(Owner.Neutral, Owner.Cogs, Owner.Clips);
const source = fc.record({ row: fc.nat(HEIGHT - 1), column: fc.nat(WIDTH - 1), first: owner, last: owner });
const sources = fc.array(source, { maxLength: 100, size: "max" });

it("counts the sources that a scan finds, after changes of owner and on a second map", () => {
  const property = fc.property(fc.nat(10), sources, sources, (radius, ...maps) => {
    const coverage = new Coverage(WIDTH, HEIGHT, radius, 100);
    for (const map of maps) {
      coverage.clear(map.length);
      for (const [index, { row, column, first }] of map.entries()) coverage.add(index, row, column, first);
      for (const [index, { first, last }] of map.entries()) coverage.handOver(index, first, last);
      for (let cell = 0; cell < WIDTH * HEIGHT; cell++) {
        const [row, column] = [Math.floor(cell / WIDTH), cell % WIDTH];
        const near = map.filter((at) => Math.max(Math.abs(at.row - row), Math.abs(at.column - column)) <= radius);
        for (const side of [Owner.Cogs, Owner.Clips]) {
          expect(coverage.count(side, row, column)).toBe(near.filter(({ last }) => last === side).length);
        }
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
