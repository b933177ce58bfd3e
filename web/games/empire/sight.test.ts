import { expect, test } from "vitest";
import { Entry, SAMPLE_SIZE } from "../../../src/games/empire/observation/entries.js";
import { sightOf } from "./sight.js";
import { started } from "./testing/games.js";
import { worldOf } from "./world.js";

test.each([
  ["small", 2],
  ["medium", 3],
  ["large", 4],
])("the sampled tiles are those in each seat's observation on %s maps", (size, agents) => {
  for (let seed = 0; seed < 10; seed++) {
    const env = started({ size, agents }, seed);
    const world = worldOf(env);
    for (const seat of world.seats) {
      const first = seat.index * env.shape.observation.size + Entry.Samples;
      const { sampled } = sightOf(world, seat);
      const seen = sampled.map((_, sample) => env.observations.subarray(first + sample * SAMPLE_SIZE).indexOf(1));
      expect(sampled.map((tile) => world.terrain[tile])).toEqual(seen);
    }
  }
});
