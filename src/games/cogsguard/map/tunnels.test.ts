import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { noiseMaps } from "./testing/noise.js";
import { gridOf, planeOf } from "./testing/planes.js";
import { cellsWhere, isOpen, walk } from "./testing/survey.js";
import { formatMap, parseMap } from "./text.js";
import { Tunnels } from "./tunnels.js";

function connected(grid) {
  const open = planeOf(grid);
  new Tunnels(open).connect(open.spot(0, 0));
  return gridOf(open);
}

describe("tunnels", () => {
  it("go through the thinnest wall", () => {
    const grid = parseMap("@###..\n..##..\n...#..\n.###..");
    expect(formatMap(connected(grid))).toBe(".###..\n..##..\n......\n.###..\n");
  });

  it("join all open cells of any map, and close none", () => {
    fc.assert(
      fc.property(noiseMaps, (before) => {
        const after = connected(before);
        const seen = walk(after, [0]);
        expect([...cellsWhere(before, isOpen), ...cellsWhere(after, isOpen)].filter((cell) => !seen[cell])).toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
