import { expect, test } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { generatorGroup } from "../config/groups.js";
import { boardFor, NO_TILE, SIZES } from "./board.js";
import { generateMap } from "./generate.js";
import { Paths } from "./paths.js";
import { emptyMap, Terrain } from "./terrain.js";

/** Each tile's next step for every seat, by Dijkstra's search. */
function plainSteps({ board, terrain }, turns, goal) {
  const enter = (tile) => turns[terrain[tile]];
  const land = [...board.orders[0]].filter((tile) => terrain[tile] !== Terrain.Mountains);
  const around = (tile) => land.filter((other) => board.distance(tile, other) === 1);
  const cost = Array.from(terrain, (_, tile) => (tile === goal ? 0 : Infinity));
  for (const left = [...land]; left.length > 0; ) {
    const tile = left.sort((a, b) => cost[b] - cost[a] || 0).pop();
    for (const before of around(tile)) cost[before] = Math.min(cost[before], cost[tile] + enter(tile));
  }
  return (seat, from) => {
    const cheapest = around(from).filter((tile) => enter(tile) + cost[tile] === cost[from]);
    return board.orders[seat].find((tile) => cheapest.includes(tile)) ?? NO_TILE;
  };
}

test.each(
  SIZES.flatMap((size) =>
    [
      [1, 2],
      [1, 7],
      [3, 2],
      [10, 9],
    ].map((turns) => ({ size, turns })),
  ),
)("A* steps as Dijkstra does on $size maps with costs $turns, whatever it was asked before", ({ size, turns }) => {
  const map = emptyMap(boardFor(size));
  const paths = new Paths(map, turns[0], turns[1]);
  const random = new Random().seed(1, Stream.Statistics);
  for (let seed = 0; seed < 4; seed++) {
    generateMap(map, generatorGroup.parse({ mountains: 10 * seed }), seed);
    paths.reset();
    const land = map.board.orders[0].filter((tile) => map.terrain[tile] !== Terrain.Mountains);
    for (const goal of [map.starts[1], land[random.below(land.length)]]) {
      const plain = plainSteps(map, turns, goal);
      const asked = Array.from({ length: 150 }, () => [random.below(map.board.seats), land[random.below(land.length)]]);
      expect(asked.map(([seat, from]) => paths.next(seat, from, goal))).toEqual(asked.map((ask) => plain(...ask)));
    }
  }
});

test("there is no step onto a mountain or through a wall of them", () => {
  const map = emptyMap(boardFor("small"));
  for (const [tile, column] of map.board.columns.entries()) if (column === 6) map.terrain[tile] = Terrain.Mountains;
  const paths = new Paths(map, 1, 2);
  expect(paths.next(0, map.starts[0], map.starts[1])).toBe(NO_TILE);
  expect(paths.next(0, map.starts[0], map.board.tileAt(6, 6))).toBe(NO_TILE);
});
