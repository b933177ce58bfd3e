import { describe, expect, test } from "vitest";
import { at, land, scene } from "../testing/scene.js";
import { Act, BUILDING_NAMES } from "../vocabulary.js";

test("a seat starts with a Hut, and gains its yields every third tick", () => {
  const game = scene("0");
  expect(game.rates()).toEqual({
    food: 5,
    surplus: 3,
    trade: 0,
    happiness: 1,
    production: 2,
    gold: 1,
    science: 0,
    culture: 0,
  });
  expect(game.wait(2).stocks()).toEqual([100, 50, 20, 50, 50]);
  expect(game.wait(1).stocks()).toEqual([103, 52, 21, 50, 50]);
});

test.each([
  ["the richest tile first", "0 +a .g:+a no:+a", 1, { food: 10, gold: 1 }],
  ["the one with more food when totals tie", "0 no:+a .g:+a", 1, { food: 10, production: 3 }],
  ["a tile a head", "0 +a .g:+a no:+a", 2, { food: 11, production: 5, gold: 3 }],
  ["nothing past distance 3", "0 . . +a .g:+a", 2, { food: 8 }],
  ["nothing whose home is another settlement", "0 . +a .g:+a aH", 2, { food: 8 }],
])("a settlement works %s", (_, drawing, population, rates) => {
  expect(scene(drawing, { a: { population } }).rates()).toMatchObject(rates);
});

test("timber and mountains pay their owner, however far away", () => {
  const game = scene("0 . . . . . .t:+a nt:+a", { a: { tiles: land(3) } }).turns();
  expect([game.a.wood, game.a.stone]).toEqual([52, 53]);
});

test("stocks stop at the limit", () => {
  expect(
    scene("0", { a: { food: 2999, gold: 3000 } })
      .turns()
      .stocks(),
  ).toEqual([3000, 52, 3000, 50, 50]);
});

describe("population", () => {
  test("rises at 15 growth a head, which is then taken off", () => {
    const game = scene("0 +a");
    expect(game.turns(2).a.capital).toMatchObject({ population: 1, growth: 12 });
    expect(game.turns().a.capital).toMatchObject({ population: 2, growth: 3 });
  });

  test("stops at the most, with its growth held at the threshold", () => {
    const game = scene("0 .g:+a .g:+a .g:+a", { a: { population: 5 } }).turns(12);
    expect(game.a.capital).toMatchObject({ population: 5, growth: 75 });
  });

  test("starves at -30 growth, while hunger costs happiness but no stock", () => {
    const game = scene("0", { a: { population: 5 } });
    expect(game.rates()).toMatchObject({ surplus: -5, happiness: -2, production: 1 });
    expect(game.turns(5).a.capital).toMatchObject({ population: 5, growth: -25 });
    expect(game.turns().a.capital).toMatchObject({ population: 4, growth: 0 });
    expect(game.a.food).toBe(100);
  });
});

test("soldiers past the third cost 5 gold, and the newest leaves when gold runs out", () => {
  const game = scene("0:aW4:aA", { a: { gold: 9 } }).turns();
  expect([game.a.gold, game.a.army]).toEqual([0, 5]);
  expect([game.turns().units(), game.a.gold]).toEqual(["W0:100 W0:100 W0:100 W0:100", 0]);
  expect(game.turns(2).stocks()[2]).toBe(1);
});

describe.each([
  { name: "granary", action: 10, paid: [0, 0, 0, 50, 0], gains: { food: 2, surplus: 2, happiness: 1 } },
  { name: "barracks", action: 11, paid: [0, 0, 0, 60, 40], gains: { production: 2 } },
  { name: "marketplace", action: 12, paid: [0, 0, 50, 80, 0], gains: { gold: 11, trade: 8 } },
  { name: "temple", needs: "granary", paid: [0, 0, 40, 0, 60], gains: { happiness: 2, culture: 1, production: 1 } },
  { name: "library", needs: "marketplace", paid: [0, 0, 0, 0, 100], gains: { science: 3, culture: 1 } },
  { name: "palace", paid: [0, 500, 200, 0, 200], gains: { happiness: 3, production: 1 } },
])("a $name in a City", ({ name, needs, action = { action: Act.BuildCivic, building: name }, paid, gains }) => {
  const [food, production, gold, wood, stone] = paid;
  const start = { stage: "city", buildings: needs ? [needs] : [], food, production, gold, wood, stone };

  test("costs its price and has its effect at once", () => {
    const game = scene("0", { a: start });
    const before = game.rates();
    const after = Object.entries(game.act(action).rates()).map(([rate, value]) => [rate, value - before[rate]]);
    expect(Object.fromEntries(after.filter(([, change]) => change !== 0))).toEqual(gains);
    expect(game.stocks()).toEqual([0, 0, 0, 0, 0]);
  });

  test("is refused twice, or without its price or what it needs", () => {
    const short = Object.entries({ production, gold, wood, stone }).filter(([, amount]) => amount > 0);
    const faults = [
      { buildings: [...start.buildings, name] },
      ...short.map(([stock, amount]) => ({ [stock]: amount - 1 })),
      ...(needs ? [{ buildings: [] }] : []),
      ...(name === "palace" ? [{ stage: "town" }] : []),
    ];
    for (const fault of faults) expect(scene("0", { a: { ...start, ...fault } }).act(action).invalid).toBe(1);
  });
});

describe.each([
  { from: "hut", to: 1, buildings: 1, tiles: 6, production: 100, turns: 5 },
  { from: "village", to: 2, buildings: 3, tiles: 15, production: 400, turns: 10 },
  { from: "town", to: 3, buildings: 5, tiles: 25, production: 1200, turns: 15 },
  { from: "city", to: 4, buildings: 6, tiles: 40, production: 3000, turns: 20 },
])("the upgrade of a $from", ({ from, to, buildings, tiles, production, turns }) => {
  const start = { stage: from, buildings: BUILDING_NAMES.slice(0, buildings), tiles: land(tiles - 1), production };

  test("is paid at once, and takes its turns", () => {
    const game = scene("0", { a: start }).act(Act.UpgradeSettlement);
    expect(game.a.production).toBe(0);
    expect([game.turns(turns - 1).a.capital.stage, game.turns().a.capital.stage]).toEqual([to - 1, to]);
  });

  test("needs every tile, building and point of production", () => {
    const without = start.buildings.map((name) => ({ buildings: start.buildings.filter((other) => other !== name) }));
    for (const fault of [{ tiles: land(tiles - 2) }, { production: production - 1 }, ...without]) {
      expect(scene("0", { a: { ...start, ...fault } }).allows(Act.UpgradeSettlement)).toBe(false);
    }
  });
});

test("a settlement has one upgrade at a time, and an Empire none", () => {
  const a = { buildings: BUILDING_NAMES, tiles: land(40), production: 3000 };
  expect(scene("0", { a }).act(Act.UpgradeSettlement).wait(10).allows(Act.UpgradeSettlement)).toBe(false);
  expect(scene("0", { a: { ...a, stage: "empire" } }).allows(Act.UpgradeSettlement)).toBe(false);
});

describe("80 culture", () => {
  const cultured = { buildings: ["temple", "library"] };

  test("takes the best claim for free", () => {
    const game = scene("0", { a: cultured });
    expect([game.turns(39).owners(), game.turns().owners()]).toEqual(["a...........b", "aa..........b"]);
    expect(game.a).toMatchObject({ culture: 80, cultureMeter: 0 });
  });

  test.each([
    ["takes a rival's tile when no unowned one is left", "0 +b", {}, "aa"],
    ["takes none from a rival with as much culture", "0 +b", cultured, "ab"],
    ["takes none next to its home", "0 +b 1", {}, "ab"],
  ])("%s", (_, drawing, b, owners) => {
    const hemmed = {
      ...b,
      tiles: [
        [5, 0],
        [7, 0],
      ],
    };
    const game = scene(drawing, {
      a: cultured,
      b: hemmed,
      territory: { distancePenalty: 0 },
      terrain: { mountains: { value: 0 } },
    });
    expect(game.turns(40).owners().slice(0, 2)).toBe(owners);
  });
});

test("a purchase turns 50 food into 20 of the scarcest of wood, stone and gold", () => {
  const buy = (a, action = Act.CollectResources) => scene("0", { a }).act(action).stocks();
  expect(buy({})).toEqual([50, 50, 40, 50, 50]);
  expect(buy({ gold: 50 })).toEqual([50, 50, 50, 70, 50]);
  expect(buy({ gold: 9, stone: 9 })).toEqual([50, 50, 9, 50, 29]);
  expect(buy({}, { action: Act.CollectResources, resource: "stone" })).toEqual([50, 50, 20, 50, 70]);
});

test("a claim costs 5 and 3 a tile, and takes the best tile or the one aimed at", () => {
  const game = scene(". .g 0 . .").act(Act.ExpandTerritory);
  expect([game.owners(), game.a.production]).toEqual([".aa.........b", 42]);
  game.wait(5).act({ action: Act.ExpandTerritory, tile: at(0) });
  expect([game.owners(), game.a.production]).toEqual(["aaa.........b", 37]);
});
