import { expect, test } from "vitest";
import { Heat, placesOf, readPlace } from "./places.js";
import { started, ticksOf } from "./testing/games.js";
import { unitsOf, worldOf } from "./world.js";

test("places give back every unit, and the heat map follows the cursor both ways", () => {
  const env = started({ agents: 0, size: "large", maxSteps: 300 }, 1);
  const frames = [
    { places: placesOf(worldOf(env)) },
    ...Array.from(ticksOf(env), () => ({ places: placesOf(worldOf(env)) })),
  ];
  const units = worldOf(env).seats.flatMap((seat) =>
    unitsOf(seat).map(({ id, tile }) => ({ id, seat: seat.index, tile })),
  );
  expect(units.length).toBeGreaterThan(10);
  expect(frames[300].places.map(readPlace)).toEqual(units);

  const heat = new Heat();
  for (const tick of [300, 120, 0, 200]) {
    const counts = new Int32Array(256);
    for (const place of frames.slice(0, tick + 1).flatMap(({ places }) => places)) counts[readPlace(place).tile]++;
    expect(heat.upTo(frames, tick)).toEqual(counts);
  }
});
