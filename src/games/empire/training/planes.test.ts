import { expect, test } from "vitest";
import { make } from "../../../runtime/env.js";
import { playRandomly } from "../../../runtime/testing/random-play.js";

function played() {
  const env = make("empire", { difficulty: "hard" }, { encoding: "planes" });
  playRandomly(env, 0, 300);
  return env;
}

test("the planes show the tiles, settlements and units that the stats count", () => {
  const env = played();
  const [{ names, shape }] = env.shape.observation.parts;
  const area = shape[1] * shape[2];
  const plane = (name) => env.observations.subarray(names.indexOf(name) * area, (names.indexOf(name) + 1) * area);
  const marked = (name) => plane(name).filter((value) => value > 0).length;
  const sum = (name) => plane(name).reduce((total, value) => total + value, 0);
  const { mapTiles, seats } = env.stats();
  expect(marked("plains") + marked("hills") + marked("mountains")).toBe(mapTiles);
  expect([marked("owner.self"), marked("owner.next1"), marked("settlement.capital")]).toEqual([
    seats[0].tiles,
    seats[1].tiles,
    2,
  ]);
  expect(Math.round((sum("rival.warrior") + sum("rival.archer")) / 8)).toBe(seats[1].army);
  expect([seats[1].army > 0, marked("time")]).toEqual([true, area]);
});

test("the state tells how a CPU stands, and is zero for a seat that the map lacks", () => {
  const env = played();
  const state = env.state();
  const facts = Object.fromEntries(env.stateNames.map((name, at) => [name, state[at]]));
  const { mapTiles, seats } = env.stats();
  expect(facts).toMatchObject({ "seat0.isAgent": 1, "seat1.isAgent": 0, "seat1.alive": 1, "seat2.alive": 0 });
  expect(facts["seat1.land"]).toBeCloseTo(seats[1].tiles / mapTiles);
  expect(facts["seat1.wood"]).toBeCloseTo(seats[1].stocks.wood / 1000);
});
