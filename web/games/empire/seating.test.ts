import { expect, test } from "vitest";
import { seating } from "./seating.js";
import { started } from "./testing/games.js";

test("the game that is watched by default is the command line's", () => {
  const { config, lineup } = seating.seat({}, seating.defaults({}, false));
  expect(lineup).toEqual(["marshal"]);
  expect(started(config, 1).config).toEqual(started({}, 1).config);
});

test("a person starts against easy CPUs", () => {
  expect(seating.defaults({ size: "medium" }, true)).toEqual(["person", "easy", "easy"]);
});

test("difficulties are CPUs in any seat but the first", () => {
  const { config, lineup } = seating.seat({ size: "large" }, ["hard", "easy", "person", "marshal"]);
  expect(lineup).toEqual(["hard", "person", "marshal"]);
  expect(started(config, 1).config).toMatchObject({ seats: ["agent", "easy", "agent", "agent"] });
});

test("a loaded map decides the size", () => {
  const given = { size: "small", map: started({ size: "large" }, 1).mapText() };
  expect(seating.labels(given)).toEqual(["Blue", "Orange", "Yellow", "Pink"]);
  expect(started(seating.seat(given, seating.defaults(given, true)).config, 1).config).toMatchObject({ size: "large" });
});

test("a replay's config, with its map, gives its seats back", () => {
  const env = started({ size: "medium", seats: ["agent", "easy", "hard"] }, 1);
  expect(seating.defaults({ ...env.config, map: env.mapText() }, false)).toEqual(["marshal", "easy", "hard"]);
});
