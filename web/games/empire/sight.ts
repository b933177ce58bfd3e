import { SAMPLE_RADIUS, SAMPLES } from "../../../src/games/empire/observation/entries.js";
import type { Seat } from "../../../src/games/empire/state/seat.js";
import type { World } from "../../../src/games/empire/state/world.js";

/** The tiles around a living seat's capital that its observation samples, and those that it could have. */
export function sightOf({ board }: World, seat: Seat): { readonly near: number[]; readonly sampled: number[] } {
  const distance = (tile: number): number => board.distance(seat.capital.tile, tile);
  const near = [...seat.tileOrder]
    .filter((tile) => distance(tile) <= SAMPLE_RADIUS)
    .sort((a, b) => distance(a) - distance(b));
  const around = near.slice(1);
  const sampled = Array.from(
    { length: SAMPLES },
    (_, sample) => around[Math.floor(((sample + 0.5) * around.length) / SAMPLES)],
  );
  return { near, sampled };
}
