import { describe, expect, test } from "vitest";
import { at, scene } from "../testing/scene.js";
import { Act } from "../vocabulary.js";

const march = (row, units) => ({ action: Act.MoveUnitsAggressive, tile: at(row), units });
const trail = (game, turns) => Array.from({ length: turns }, () => game.turns().units().split(":")[0]).join(" ");

describe("a soldier", () => {
  test("takes one turn to enter plains and two to enter hills, and stops at its goal", () => {
    expect(trail(scene("0:aW . n n .").act(march(4)), 7)).toBe("W1 W1 W2 W2 W3 W4 W4");
  });

  test("walks round mountains", () => {
    const game = scene("0:aW ^", { open: true }).act(march(2));
    const steps = [1, 2, 3].map(() => game.world.board.hexOf(game.turns().a.units[0].tile).join());
    expect(steps).toEqual(["5,0", "5,1", "6,2"]);
  });

  test("takes a rival's tiles, but not unowned ones, and starts a conflict", () => {
    const game = scene("0:aW . +b +b").act(march(2)).turns(3);
    expect([game.owners(), game.observations[104] > 0]).toEqual(["a.ab........b", true]);
  });

  test("hunts the nearest soldier or settlement, and stands still once it is in range", () => {
    expect(trail(scene("0:aA . . . . . bH").act(Act.MoveUnitsAggressive), 6)).toBe("A1 A2 A3 A4 A4 A4");
  });

  test.each([
    [". bH . . aW", "W7"],
    [". bK . . aW", "W9"],
  ])("in %s hunts the nearer of two settlements, and no civilian", (drawing, place) => {
    expect(trail(scene(`0 . . . ${drawing}`).act(Act.MoveUnitsAggressive), 1)).toBe(place);
  });

  test("that guards walks on whatever is in range", () => {
    expect(trail(scene("0 . . aW bK"), 4)).toBe("W2 W1 W0 W0");
  });

  test("retreats from a fight to its own land, where a march would leave it standing", () => {
    const fight = (action) => scene("0 +a . aW bH").act({ action, tile: at(1) });
    expect(trail(fight(Act.MoveUnitsAggressive), 3)).toBe("W3 W3 W3");
    expect(trail(fight(Act.MoveUnitsDefensive).act(Act.Idle), 4)).toBe("W2 W1 W1 W1");
  });

  test.each(["0:aW .", "0:aW +b"])("does not retreat to land that it cannot hold: %s", (drawing) => {
    const game = scene(drawing).act({ action: Act.MoveUnitsDefensive, tile: at(1) });
    expect([game.invalid, trail(game, 2)]).toEqual([1, "W0 W0"]);
  });

  test("waits while a rival is on its next tile", () => {
    expect(trail(scene("0 . . bK aW"), 4)).toBe("W4 W4 W4 W3");
  });

  test("is not moved by an order for other units", () => {
    const game = scene("0:aW2");
    expect(
      game
        .act(march(2, [game.a.units[1].id]))
        .turns(2)
        .units(),
    ).toBe("W0:100 W2:100");
  });

  test.each([
    ["bW", "W2"],
    [". bW", "W0"],
  ])("guards the settlement within 4 of a rival soldier (%s), or else the capital", (rival, place) => {
    const game = scene(`0 aW . . aH . . . ${rival}`).act(Act.MoveUnitsDefensive);
    expect(trail(game, 1)).toBe(place);
  });
});

describe("a settler", () => {
  const ready = { stage: "village", population: 6, food: 100, production: 100 };

  test("costs 100 food, 100 production and a head, and founds a Hut at the nearest site", () => {
    const game = scene("0", { a: ready }).act(Act.SpawnSettler);
    expect([game.a.food, game.a.production, game.a.capital.population]).toEqual([0, 0, 5]);
    expect(game.turns(3).units()).toBe("S3:30");
    game.turns();
    expect([game.units(), game.owners(), game.a.tiles]).toEqual(["", "a..aaa......b", 8]);
    expect(game.a.settlements[1]).toMatchObject({ stage: 0, population: 1, buildings: 0 });
  });

  test.each([{ population: 5 }, { food: 99 }, { production: 99 }])("cannot be raised with %j", (lack) => {
    expect(scene("0", { a: { ...ready, ...lack } }).allows(Act.SpawnSettler)).toBe(false);
  });

  test("needs a site: no rival's land, and 4 from every settlement", () => {
    const allows = (drawing) => scene(drawing, { a: ready }).allows(Act.SpawnSettler);
    expect(["0 . . . . . . . 1", "0 . . . . . . 1 . . . +b +b", "0 . . . +b . . . 1 . . . +b"].map(allows)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("goes to the site that it is given, and leaves rivals their tiles", () => {
    const game = scene("0 . . . . . . +b", { a: ready }).act({ action: Act.SpawnSettler, tile: at(6) });
    expect(game.turns(6).owners()).toBe("a....aab....b");
  });

  test("picks another site when a rival takes its own", () => {
    const game = scene("0 . . . . . . +b", { a: ready });
    game.act({ action: Act.SpawnSettler, tile: at(6) }).act(0, { action: Act.ExpandTerritory, tile: at(6) });
    expect(game.turns(4).owners()).toBe("a..aaabb....b");
  });
});

describe("a worker", () => {
  test("costs 30 food, farms plains in 4 turns and mines hills in 5", () => {
    const game = scene("0 +a n:+a", { growth: { thresholdPerHead: 1000 }, a: { population: 2 } }).act(Act.SpawnWorker);
    expect(game.a.food).toBe(70);
    expect(game.rates()).toMatchObject({ food: 9, production: 5, gold: 1 });
    expect([game.turns(3).improved(), game.turns().improved()]).toEqual([".............", ".x..........."]);
    expect(game.rates()).toMatchObject({ food: 11, production: 5, gold: 2 });
    expect([game.turns(5).improved(), game.turns().improved()]).toEqual([".x...........", ".xx.........."]);
    expect(game.rates()).toMatchObject({ food: 11, production: 7, gold: 2 });
  });

  test("leaves a fellow's job alone", () => {
    expect(scene("0:aK2 +a +a").turns(2).units()).toBe("K1:30 K2:30");
  });

  test("starts with the job that it is given", () => {
    const game = scene("0 +a +a").act({ action: Act.SpawnWorker, tile: at(2) });
    expect(game.turns(5).improved()).toBe("..x..........");
  });

  test("builds a farm that a new settlement replaces", () => {
    const game = scene("0 . . . +a:aK", { a: { stage: "village", population: 6, production: 100 } });
    expect(game.turns(4).improved()).toBe("....x........");
    game.act(Act.SpawnSettler).turns(4);
    expect([game.a.settlementCount, game.improved()]).toEqual([2, "............."]);
  });
});
