import { expect, test } from "vitest";
import { Deposit, Terrain } from "../map/terrain.js";
import { Slab } from "./slab.js";
import { groundOf, TileYields } from "./tile-yields.js";
import { WorkableTiles } from "./workable-tiles.js";

const [FIELD, MINE, SEAM] = [
  groundOf(Terrain.Plains, Deposit.Grain, 1),
  groundOf(Terrain.Hills, Deposit.None, 1),
  groundOf(Terrain.Hills, Deposit.Ore, 0),
];

function workableWith(amounts) {
  const yields = new TileYields(new Slab(96));
  for (const [ground, [food, production, gold]] of amounts) {
    yields.set(ground, food, production, gold);
  }
  return new WorkableTiles(yields, new Int32Array(220), 3);
}

const groundsOf = (workable) => Array.from({ length: workable.size }, (_, place) => workable.groundAt(place));

test("tiles go by their total, then their food, then their rank", () => {
  const workable = workableWith([
    [FIELD, [3, 1, 1]],
    [MINE, [1, 4, 0]],
    [SEAM, [1, 2, 2]],
  ]);
  for (const [rank, ground] of [MINE, SEAM, MINE, FIELD].entries()) workable.add(ground, rank);
  expect(groundsOf(workable)).toEqual([FIELD, MINE, SEAM, MINE]);
  workable.remove(MINE, 0);
  expect(groundsOf(workable)).toEqual([FIELD, SEAM, MINE]);
});

test("the totals are those of the best tiles, one for each head", () => {
  const workable = workableWith([
    [FIELD, [3, 1, 1]],
    [MINE, [1, 4, 0]],
    [SEAM, [1, 2, 1]],
  ]);
  const totals = (heads) => {
    workable.employ(heads);
    return [workable.food, workable.production, workable.gold];
  };
  workable.add(SEAM, 0);
  workable.add(MINE, 1);
  expect(totals(3)).toEqual([2, 6, 1]);
  workable.add(FIELD, 2);
  expect(totals(2)).toEqual([4, 5, 1]);
  workable.remove(FIELD, 2);
  expect([totals(2), totals(1)]).toEqual([
    [2, 6, 1],
    [1, 4, 0],
  ]);
});

test("the richest tile that a config allows comes before a barren one", () => {
  const workable = workableWith([[FIELD, [500, 200, 300]]]);
  workable.add(MINE, 216);
  workable.add(FIELD, 0);
  expect(groundsOf(workable)).toEqual([FIELD, MINE]);
});
