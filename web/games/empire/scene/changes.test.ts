import { expect, test } from "vitest";
import { centreOf, gap } from "../geometry.js";
import { GAMES, started, ticksOf } from "../testing/games.js";
import { unitsOf, worldOf } from "../world.js";
import { changesBetween } from "./changes.js";
import { stacksBetween, stacksOf } from "./stacks.js";

test("through a war, every unit slides from tile to tile, and blows show only between seats that clashed", () => {
  const [, config, seed] = GAMES[2];
  const [env, earlier] = [started(config, seed), started(config, seed)];
  const [world, before] = [worldOf(env), worldOf(earlier)];
  world.keepWarRecord();
  const seen = { strikes: 0, falls: 0, moves: 0 };
  for (const _ of ticksOf(env)) {
    const { strikes, falls } = changesBetween(before, world);
    for (const { seat } of strikes) {
      expect(world.seats.map(({ index }) => world.seats[seat].clashTurn(index))).toContain(world.turn);
    }
    const [from, to] = [stacksOf(before), stacksOf(world)];
    const spots = (stacks) => new Map(stacks.flatMap(({ ids, at }) => ids.map((id) => [id, at])));
    const [old, starts, ends] = [from, stacksBetween(from, to, 0), stacksBetween(from, to, 1)].map(spots);
    const units = world.seats.flatMap(unitsOf);
    expect(units.filter(({ id, tile }) => gap(ends.get(id), centreOf(world.board, tile)) > 0.75)).toEqual([]);
    expect(units.filter(({ id }) => gap(starts.get(id), old.get(id) ?? ends.get(id)) > 0)).toEqual([]);
    seen.moves += units.filter(({ id }) => gap(starts.get(id), ends.get(id)) > 0).length;
    seen.strikes += strikes.length;
    seen.falls += falls.length;
    earlier.step([]);
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});
