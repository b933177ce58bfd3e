import { expect, test } from "vitest";
import { InputError } from "../../../core/errors.js";
import { at, land, scene } from "../testing/scene.js";
import { ACTION_NAMES, Act } from "../vocabulary.js";

const plenty = { food: 3000, production: 3000, gold: 3000, wood: 3000, stone: 3000 };
const armed = { ...plenty, buildings: ["barracks"] };

test("the four actions that the specification numbers have its ids", () => {
  expect([1, 6, 7, 8].map((id) => ACTION_NAMES[id])).toEqual([
    "expand_territory",
    "research_next_tech",
    "move_units_aggressive",
    "move_units_defensive",
  ]);
  expect([Act.ExpandTerritory, Act.ResearchNextTech, Act.MoveUnitsAggressive, Act.MoveUnitsDefensive]).toEqual([
    1, 6, 7, 8,
  ]);
});

test("at the start a seat may idle, claim, raise a worker, buy and build a granary", () => {
  expect(scene("0").masks.subarray(0, 13).join("")).toBe("1100100001100");
});

test.each([
  [Act.ExpandTerritory, 5],
  [Act.SpawnSettler, 30],
  [Act.SpawnSoldier, 3],
  [Act.SpawnWorker, 15],
  [Act.UpgradeSettlement, 10],
  [Act.ResearchNextTech, 2],
  [Act.MoveUnitsAggressive, 2],
  [Act.MoveUnitsDefensive, 2],
  [Act.CollectResources, 10],
  [Act.BuildGranary, 10],
  [Act.BuildBarracks, 10],
  [Act.BuildCivic, 10],
])("action %i is valid again after %i ticks", (action, ticks) => {
  const buildings = [
    ...(action === Act.BuildGranary ? [] : ["granary"]),
    ...(action === Act.BuildBarracks ? [] : ["barracks"]),
  ];
  const town = { buildings: [...buildings, "library"], population: 5 };
  const a = { ...plenty, ...town, tiles: land(5), settlements: [{ tile: at(4), ...town }] };
  const quick = {
    techs: { agriculture: { base: 1 } },
    units: { settler: { populationAbove: 1 } },
    civilians: { settlers: 2 },
  };
  const game = scene("0:aW", { a, open: true, ...quick })
    .wait(2)
    .act(action)
    .wait(ticks - 2);
  expect([game.invalid, game.allows(action), game.wait(1).allows(action)]).toEqual([0, false, true]);
});

test("an invalid action is counted, changes nothing and starts no cooldown", () => {
  const game = scene("0").act({ action: Act.ExpandTerritory, tile: at(5) });
  expect([game.invalid, game.a.tiles, game.a.production, game.allows(Act.ExpandTerritory)]).toEqual([1, 1, 50, true]);
});

test("of two seats that claim one tile, either may get it, and the other's action lapses for free", () => {
  const claim = { action: Act.ExpandTerritory, tile: at(1) };
  const game = scene("0 . 1");
  const outcomes = new Set();
  for (let seed = 0; seed < 12; seed++) {
    game.reset(seed);
    game.act(claim, claim);
    outcomes.add(
      [game.owners().slice(0, 3), game.a.production, game.b.production, game.invalid, game.allows(1)].join(),
    );
  }
  expect([...outcomes].sort()).toEqual(["aab,42,50,0,false", "abb,50,42,0,true"]);
});

test("a warrior costs 50 production, an archer 60 and 30 wood, and both need barracks", () => {
  const raise = (kind, a) => scene("0", { a }).act({ action: Act.SpawnSoldier, kind });
  expect(raise("warrior", armed).stocks()).toEqual([3000, 2950, 3000, 3000, 3000]);
  expect(raise("archer", armed).stocks()).toEqual([3000, 2940, 3000, 2970, 3000]);
  expect([raise("warrior", plenty).invalid, raise("archer", plenty).invalid]).toEqual([1, 1]);
});

test("by default about every third soldier is an archer", () => {
  const game = scene("0", { a: armed });
  for (let raised = 0; raised < 7; raised++) game.act(Act.SpawnSoldier).wait(2);
  expect(game.units().replace(/[^WA]/g, "")).toBe("WWAWWAW");
});

test("civic buildings come in the order marketplace, temple, library, palace", () => {
  const game = scene("0", { a: { ...plenty, stage: "city", buildings: ["granary"] } });
  const sets = [1, 2, 3, 4].map(() => game.act(Act.BuildCivic).wait(9).a.capital.buildings.toString(2));
  expect([...sets, game.allows(Act.BuildCivic)]).toEqual(["101", "1101", "11101", "111101", false]);
});

test("an action goes to the oldest settlement that can, or the one aimed at", () => {
  const game = scene("0 . . . aH . . . aH", { a: { ...plenty, buildings: ["granary"] } });
  game.act(Act.BuildGranary).act({ action: Act.BuildBarracks, settlement: game.a.settlements[2].id });
  expect(game.a.settlements.slice(0, 3).map(({ buildings }) => buildings)).toEqual([1, 1, 2]);
});

test.each([
  ["0:aW30", Act.SpawnSoldier],
  ["0:aK4", Act.SpawnWorker],
  ["0:aS", Act.SpawnSettler],
  ["0 aH aH aH", Act.SpawnSettler],
  ["0", Act.MoveUnitsAggressive],
  ["0:aK", Act.MoveUnitsDefensive],
])("in %s, a limit forbids action %i", (drawing, action) => {
  const game = scene(drawing, {
    a: { ...armed, stage: "village", population: 9 },
    civilians: { settlers: 1, workers: 4 },
  });
  expect([game.allows(action), game.act(action).invalid]).toEqual([false, 1]);
});

test.each([
  { action: 1, tile: at(1) },
  { action: 2, tile: at(3) },
  { action: 2, tile: [5, 5] },
  { action: 4, tile: at(0) },
  { action: 4, tile: at(2) },
  { action: 7, tile: [5, 5] },
  { action: 7, units: [99] },
  { action: 8, settlement: 2 },
  { action: 10, settlement: 99 },
])("%j is aimed at something that the rules forbid", (action) => {
  const game = scene("0:aW +a", { a: { ...armed, stage: "village", population: 9 } });
  expect([game.allows(action.action), game.act(action).invalid]).toEqual([true, 1]);
});

test.each([
  [{ action: 1, tile: [0, 0] }, "[0, 0] is off the small map"],
  [{ action: 1, tile: "6,1" }, "two whole numbers"],
  [{ action: 1, tlie: [6, 1] }, '"tile"'],
  [{ action: 0, tile: [6, 1] }, "takes no target"],
  [{ action: 3, kind: "archr" }, '"archer"'],
  [{ action: 6, tech: 20 }, "from 0 to 19"],
  [{ action: 7, units: [] }, "Leave it out"],
  [{ action: 12, building: "granary" }, "marketplace"],
])("%j is malformed, and plays no tick", (action, message) => {
  const game = scene("0");
  expect(() => game.act(action)).toThrow(InputError);
  expect(() => game.act(action)).toThrow(message);
  expect(game.tick).toBe(0);
});
