import { expect, it } from "vitest";
import { roomBeside } from "./pieces.js";

it("keeps a name plate from the counters level with it, and from no others", () => {
  const roomAmong = (...places: number[][]) =>
    roomBeside(
      { x: 0, y: 0.3 },
      places.map(([x, y]) => ({ at: { x, y }, size: 0.5 })),
      0.02,
    );
  expect(roomAmong([-0.9, -0.5], [0, 1], [-0.3, 0.2])).toEqual({ left: -Infinity, right: Infinity });
  expect(roomAmong([-0.9, 0.5], [-2.6, 0.5])).toEqual({ left: expect.closeTo(-30), right: Infinity });
  expect(roomAmong([-0.9, 0.5], [0.9, 0.5]).right).toBeCloseTo(30);
});
