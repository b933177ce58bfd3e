import fc from "fast-check";
import { expect, it } from "vitest";
import { scene } from "../../../src/games/cogsguard/testing/scene.js";
import { readNote } from "./notes.js";
import { isOnMap, worldOf } from "./tiles.js";

const world = worldOf(scene(["...", ".@."]));

it("places a note relative to its agent, and drops what is off the map", () => {
  const note = {
    role: "miner",
    text: "mining",
    target: [1, -1],
    path: [
      [1, 0],
      [9, 0],
      [0.5, 0],
    ],
  };
  expect(readNote(note, world, 0)).toEqual({ words: "miner: mining", target: [2, 0], path: [[2, 1]] });
});

it("makes short words and real tiles of anything", () => {
  const field = fc.oneof(
    fc.anything(),
    fc.string({ minLength: 80 }),
    fc.array(fc.array(fc.integer({ min: -2, max: 2 }))),
  );
  const notes = fc.oneof(fc.anything(), fc.record({ role: field, text: field, target: field, path: field }));
  const property = fc.property(notes, (note) => {
    const { words, target = [0, 0] as const, path } = readNote(note, world, 0);
    expect(words.length).toBeLessThanOrEqual(60);
    expect([target, ...path].every((tile) => isOnMap(world, tile))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
