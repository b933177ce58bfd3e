import fc from "fast-check";
import { Random, Stream } from "../../../../core/random.js";
import { Kind } from "../../vocabulary.js";
import type { MapGrid } from "../grid.js";

/** Maps whose cells are each wall by chance, from wide open to nearly solid. The first cell is open. */
export const noiseMaps: fc.Arbitrary<MapGrid> = fc
  .record({
    width: fc.integer({ min: 3, max: 100 }),
    height: fc.integer({ min: 3, max: 40 }),
    wallPercent: fc.integer({ min: 0, max: 80 }),
    seed: fc.nat(),
  })
  .map(({ width, height, wallPercent, seed }) => {
    const random = new Random().seed(seed, Stream.Map);
    const draw = (): Kind => (random.chance(wallPercent) ? Kind.Wall : Kind.Empty);
    return { width, height, cells: Uint8Array.from({ length: width * height }, draw).with(0, Kind.Empty) };
  });
